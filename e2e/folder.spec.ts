import { skillsFolder } from "@/test/skills-folder";
import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/test";
import { signInAsNewViewer } from "./support/viewer";

// One of its tests restarts the server.
test.use({ skillyardOptions: {} });
test.describe.configure({ mode: "serial" });

const rowOf = (page, text) =>
  page.getByRole("table", { name: "Skill folders" }).getByRole("row").filter({ hasText: text });
const diskOf = async (skillyard) => skillsFolder((await skillyard.api("GET", "/folders")).body.directory);
const stock = (fields) => ({ "skill.json": { name: "stock", description: "查询库存。", ...fields } });

test("shows what came of each folder, and why", async ({ signedInPage: page, skillyard }) => {
  await page.goto("/settings/folder");
  await expect(page.getByText("The skills folder is empty")).toBeVisible();

  const disk = await diskOf(skillyard);
  await disk.write("greeting", { "SKILL.md": "---\ndescription: Greets a guest.\n---\nSay hello." });
  await disk.write("torn", { "skill.json": "{" });
  await disk.write("billing", { "skill.json": { description: "Bills.", dependencies: ["ledger"] } });
  await disk.write("stock_old", stock({ version: "1.0" }));
  await disk.write("stock_new", stock({ version: "2.0" }));
  await page.getByRole("button", { name: "Reload" }).click();

  await expect(rowOf(page, "greeting")).toContainText("Published");
  await expect(rowOf(page, "torn")).toContainText("skill.json, line 1");
  await expect(rowOf(page, "billing")).toContainText('No connection named "ledger"');
  await expect(rowOf(page, "Duplicate")).toContainText(
    "stock_new (2.0.0) is used, and not stock_old (1.0.0)",
  );
  await expectAccessible(page);

  await page.getByLabel("Outcome").selectOption("Broken");
  await expect(rowOf(page, "greeting")).toHaveCount(0);
  await expect(rowOf(page, "torn")).toBeVisible();
});

test("the skills list points to faults until they are mended", async ({ signedInPage: page, skillyard }) => {
  await page.goto("/skills");
  await expect(page.getByText("2 skill folders need attention")).toBeVisible();
  await page.getByRole("link", { name: "See why" }).click();
  await page.waitForURL("/settings/folder");

  const disk = await diskOf(skillyard);
  await disk.write("torn", { "skill.json": { description: "Whole again." } });
  await disk.remove("stock_old");
  const faults = async () => (await skillyard.api("GET", "/folders")).body.needing_attention;
  await expect.poll(faults, { timeout: 30_000 }).toBe(0);
  await page.goto("/skills");
  await expect(page.getByText("Whole again.")).toBeVisible();
  await expect(page.getByRole("link", { name: "See why" })).toHaveCount(0);
});

test("a viewer sees the folders and cannot reload them", async ({ page, skillyard }) => {
  await signInAsNewViewer(page, skillyard);
  await page.goto("/settings/folder");
  await expect(rowOf(page, "greeting")).toBeVisible();
  await expect(page.getByRole("button", { name: "Reload" })).toBeDisabled();
});

test("a rolled-back skill keeps its shared files until the editor takes the current ones", async ({
  signedInPage: page,
  skillyard,
}) => {
  const disk = await diskOf(skillyard);
  const main = 'import { rate } from "_shared/rate";\nexport const run = () => rate;\n';
  await disk.write("taxed", { "skill.json": { description: "Gives the tax rate." }, "main.ts": main });
  for (const rate of [19, 21]) {
    await disk.write("_shared", { "rate.ts": `export const rate = ${rate};\n` });
    await skillyard.api("POST", "/folders/reload");
  }
  const read = async () => (await skillyard.api("GET", "/skills/taxed")).body;
  const { items } = (await skillyard.api("GET", "/skills/taxed/versions")).body;
  await skillyard.api("POST", "/skills/taxed/publish", { body: { version: items[1].version } });

  await page.goto("/skills/taxed?tab=code");
  await expect(page.getByText("This version differs from _shared in rate.ts. Saving")).toBeVisible();
  await page.getByRole("button", { name: "_shared/rate.ts" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("21");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Take the current files" }).click();
  await page.getByRole("button", { name: "Publish" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Shared files › rate.ts");
  await dialog.getByRole("button", { name: "Publish" }).click();
  await expect.poll(async () => (await read()).shared_files["rate.ts"]).toContain("21");
});

test("older files wait until someone says that they are meant", async ({ signedInPage: page, skillyard }) => {
  const disk = await diskOf(skillyard);
  const result = async () => (await skillyard.api("GET", "/skills/stock")).body.result;
  await disk.write("stock_new", stock({ version: "3.0", result: "newer" }));
  await expect.poll(result).toBe("newer");
  await skillyard.restart("SIGTERM", () =>
    disk.write("stock_new", stock({ version: "2.5", result: "older" })),
  );

  await page.goto("/settings/folder");
  await expect(rowOf(page, "stock_new")).toContainText("They declare 2.5.0, and files that declare 3.0.0");
  expect(await result()).toBe("newer");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Use these files" }).click();
  await page.getByRole("button", { name: "Use the older files" }).click();
  await expect(rowOf(page, "stock_new")).toContainText("Published");
  expect(await result()).toBe("older");
});
