import { type PackageIndex, startPackageIndex } from "@/test/package-index";
import { expectAccessible } from "./support/accessibility";
import { startSkillyard } from "./support/start-skillyard";
import { expect, test } from "./support/test";

let index: PackageIndex;

test.use({
  skillyardOptions: {
    async start() {
      index = await startPackageIndex([
        { name: "tables", requires: ["numbers-kit"] },
        { name: "numbers-kit" },
      ]);
      return startSkillyard({ env: index.env });
    },
  },
});
test.afterAll(() => index?.close());

test("shows a version's packages, takes newer ones with progress, and shows the difference", async ({
  signedInPage: page,
  skillyard,
}) => {
  test.slow();
  const files = {
    "main.py": "import tables\n\ndef run(params, context):\n    return 1\n",
    "requirements.txt": "tables\n",
  };
  const body = { description: "Sums a table.", entry: "main.py", files };
  await skillyard.api("PUT", "/skills/sum_table?channel=stable", { body });
  await index.add({ name: "numbers-kit", version: "2.0" });

  await page.goto("/skills/sum_table?tab=code");
  const packages = page.getByRole("list", { name: "Locked packages" }).getByRole("listitem");
  await expect(packages).toHaveText(["numbers-kit 1.0 · indirect", "tables 1.0"]);
  await expectAccessible(page);

  let open = () => {};
  index.gate = new Promise<void>((resolve) => {
    open = resolve;
  });
  await page.getByRole("button", { name: "Use the newest" }).click();
  await page.getByRole("button", { name: "Publish" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Publish" }).click();
  await expect(dialog.getByText("Resolving packages…")).toBeVisible();
  open();
  await expect(packages).toHaveText(["numbers-kit 2.0 · indirect", "tables 1.0"], { timeout: 60_000 });

  await page.goto("/skills/sum_table/versions?from=1.0.0&to=1.0.1");
  const changes = page.getByRole("list", { name: "Changes" });
  await expect(changes).toContainText("numbers-kit 2.0");
  await expect(changes).not.toContainText("sha256");
});
