import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { startUpstream, type Upstream } from "@/test/upstream";
import { expectAccessible } from "./support/accessibility";
import { createAgent } from "./support/agents";
import { button, combobox, confirm, dialogField, link, press } from "./support/controls";
import { expect, test } from "./support/test";
import { signInAsNewViewer } from "./support/viewer";

test.describe.configure({ mode: "serial" });

const KEY = "library-key-0123456789";

let upstream: Upstream;

test.beforeAll(async () => {
  upstream = await startUpstream(() => ({ title: "Middlemarch" }));
});

test.afterAll(() => upstream.close());

const libraryApi = (url: string) => `
openapi: 3.0.3
info: { title: Lending library, version: "1" }
servers: [{ url: "${url}/v1" }]
security: [{ key: [] }]
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Library-Key }
paths:
  /books/{isbn}:
    parameters: [{ name: isbn, in: path, required: true, schema: { type: string } }]
    get:
      operationId: get_book
      summary: Look up a book by its ISBN.
      tags: [books]
      parameters: [{ name: language, in: query, schema: { type: string } }]
      responses: { "200": { description: The book. } }
    delete:
      operationId: withdraw_book
      summary: Withdraw a book from the shelves for good.
      tags: [books]
      responses: { "204": { description: Withdrawn. } }
  /members:
    get:
      operationId: list_members
      summary: List the library's members.
      tags: [members]
      responses: { "200": { description: The members. } }
`;

const skillMd = (name: string, description: string, body = "") =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}`;

const FOLDER = {
  "house_style/SKILL.md": skillMd("house_style", "Explains how we write to members.", "Be brief."),
  "broken/skill.json": '{ "name": "broken", ',
  "late_fee/SKILL.md": skillMd("late_fee", "Works out the fee for a late book."),
  "late_fee/executor.py": "def execute(days):\n    return days * 20\n",
  ".env": "TOKEN=stays-here",
};

const row = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });
const view = (page: Page, name: string) => page.getByRole("radio", { name, exact: true });

async function choose(page: Page, what: "files" | "a folder", files: Parameters<Page["setInputFiles"]>[1]) {
  const opened = page.waitForEvent("filechooser");
  await button(page, `Choose ${what}`).press("Enter");
  await (await opened).setFiles(files);
}

async function open(page: Page) {
  await page.goto("/skills/~import", { waitUntil: "networkidle" });
}

async function paste(page: Page, text: string) {
  await press(page, "Paste text");
  await dialogField(page, "Text").fill(text);
  await confirm(page, "Preview");
}

async function importPicked(page: Page, skills: string) {
  await press(page, `Import ${skills}`);
  await expect(page.getByText(`Imported ${skills}`)).toBeVisible();
}

test("an OpenAPI document becomes skills on a new connection, and an agent calls one", async ({
  signedInPage: page,
  skillyard,
}) => {
  await page.goto("/");
  await expect(link(page, "Import")).toHaveAttribute("href", "/skills/~import");
  const token = await createAgent(page, "librarian");
  await page.goto("/skills");
  await link(page, "Import").last().click();
  await expect(button(page, "Choose files")).toBeVisible();
  await expectAccessible(page);
  await choose(page, "files", {
    name: "library.yaml",
    mimeType: "application/yaml",
    buffer: Buffer.from(libraryApi(upstream.url)),
  });
  await expect(view(page, "New 3")).toBeVisible();
  await expect(row(page, "DELETE /books/{isbn}")).toContainText("Destructive");
  expect((await skillyard.api("GET", "/skills/get_book")).status).toBe(404);
  await expectAccessible(page);

  await combobox(page, "Tag").selectOption("books");
  await press(page, "Select only these");
  await page.getByRole("checkbox", { name: "Import withdraw_book" }).press("Space");
  await page.getByRole("checkbox", { name: "librarian" }).check();

  await page.getByRole("button", { name: "Create connection" }).click();
  await expect(dialogField(page, "Base URL")).toHaveValue(`${upstream.url}/v1`);
  await expect(dialogField(page, "Name of header 1")).toHaveValue("X-Library-Key");
  await dialogField(page, "Name").fill("library");
  await dialogField(page, "Value of header 1").fill(KEY);
  await confirm(page, "Save connection");
  await expect(page.getByText(`library sends to ${upstream.url}/v1`)).toBeVisible();
  await importPicked(page, "1 skill");
  await expect(row(page, "get_book")).toContainText("Stable");
  await expectAccessible(page);

  const input = { isbn: "978 0141439549", language: "en" };
  const call = await skillyard.api("POST", "/skills/get_book/call", { token, body: { input } });
  expect(JSON.stringify(call.body.output)).toContain("Middlemarch");
  expect(upstream.received).toMatchObject([
    { method: "GET", url: "/v1/books/978%200141439549?language=en", headers: { "x-library-key": KEY } },
  ]);
  for (const name of ["withdraw_book", "list_members"])
    expect((await skillyard.api("GET", `/skills/${name}`)).status).toBe(404);

  await link(page, "Try get_book").click();
  await expect(page.getByRole("textbox", { name: /isbn/i })).toBeVisible();
});

test("a folder's bad skill stops no other, and a second import changes nothing", async ({
  signedInPage: page,
  skillyard,
}, testInfo) => {
  const folder = testInfo.outputPath("our-skills");
  for (const [path, text] of Object.entries(FOLDER)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page);
  await choose(page, "a folder", folder);
  await expect(page.getByText("Left out: .env")).toBeVisible();
  await expect(row(page, "late_fee")).toContainText("Needs an executor");
  await view(page, "Unreadable 1").click();
  await expect(row(page, "broken")).toContainText("JSON");
  await expect(row(page, "house_style")).toBeHidden();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await importPicked(page, "2 skills");
  await expect(page.getByText("1 published, 1 in draft, 1 unreadable.")).toBeVisible();
  await expect(link(page, "Bind executors")).toHaveAttribute("href", "/skills/~bind");

  const audit = await skillyard.api("GET", "/audit");
  await press(page, "Import more");
  await choose(page, "a folder", folder);
  await expect(view(page, "Unchanged 2")).toBeVisible();
  await expect(page.getByText("Nothing to import")).toBeVisible();
  await expect(button(page, "Import 0 skills")).toBeDisabled();
  expect((await skillyard.api("GET", "/audit")).body.items).toEqual(audit.body.items);
});

test("a pasted namesake is in conflict until the files may win", async ({
  signedInPage: page,
  skillyard,
}) => {
  const body = { name: "opening_hours", description: "Tells when we open.", instructions: "Nine to five." };
  expect((await skillyard.api("PUT", "/skills/opening_hours", { body })).status).toBeLessThan(300);
  await open(page);
  await paste(page, skillMd("opening_hours", "Tells when the library is open.", "Ten to six."));
  await expect(view(page, "Conflict 1")).toBeVisible();
  await page.getByRole("checkbox", { name: "Let the files win conflicts" }).check();
  await expect(view(page, "Changed 1")).toBeVisible();
  await combobox(page, "Channel").selectOption("stable");
  await importPicked(page, "1 skill");
  await expect(row(page, "opening_hours")).toContainText("Stable");
  await link(page, "opening_hours").click();
  await expect(page.getByText("Tells when the library is open.").first()).toBeVisible();
});

test("a drop of over 30 MB is previewed, and searched across its pages", async ({ signedInPage: page }) => {
  await open(page);
  const dataTransfer = await page.evaluateHandle(() => {
    const tools = Array.from({ length: 300 }, (_, index) => ({
      name: `shelf_${index}`,
      description: `Counts the books on shelf ${index}.`,
      input_schema: { type: "object", properties: {} },
    }));
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(32_000_000)], "scan.png"));
    transfer.items.add(new File([JSON.stringify(tools)], "tools.json"));
    return transfer;
  });
  await page.getByRole("region", { name: "Files to import" }).dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("1–25 of")).toBeVisible({ timeout: 60_000 });
  await expect(button(page, "Import 300 skills")).toBeEnabled();
  await page.getByRole("searchbox", { name: "Search the import" }).fill("SHELF_29");
  await page.getByRole("checkbox", { name: "Select all 11 that match" }).uncheck();
  await expect(button(page, "Import 289 skills")).toBeVisible();
});

test("a viewer is told why not, and the upload's address refuses them and other pages", async ({
  page,
  skillyard,
}) => {
  const send = async (origin: string) => {
    const answer = await page.request.post("/skills/~import/send", { headers: { origin }, data: "" });
    return `${answer.status()} ${(await answer.json()).message}`;
  };
  expect(await send(skillyard.url)).toMatch(/^401/);
  await signInAsNewViewer(page, skillyard);
  await page.goto("/skills/~import");
  await expect(page.getByText("Only an operator or an admin can edit skills.")).toBeVisible();
  expect(await send(skillyard.url)).toMatch(/^403 Only an operator/);
  expect(await send("null")).toMatch(/^403 Only the console's own pages/);
});

test("the preview says what a file changes in access, and importing applies it", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = {
    name: "guarded",
    description: "Reads the payroll.",
    result: 1,
    allowed_agents: ["hr", "intern"],
  };
  await skillyard.api("POST", "/import?filename=guarded.json", { body: [skill] });
  await page.goto("/skills/~import", { waitUntil: "networkidle" });
  const buffer = Buffer.from(JSON.stringify([{ ...skill, allowed_agents: ["hr"] }]));
  await choose(page, "files", { name: "guarded.json", mimeType: "application/json", buffer });
  await expect(page.getByText("Revoked from intern.")).toBeVisible();
  await page.getByRole("button", { name: "Import 1 skill" }).click();
  await expect
    .poll(async () => (await skillyard.api("GET", "/skills/guarded")).body.allowed_agents)
    .toEqual(["hr"]);
});

test("a preview lists a skill's scripts, which run only once someone switches them on", async ({
  signedInPage: page,
  skillyard,
}, testInfo) => {
  const folder = testInfo.outputPath("due_dates");
  await mkdir(join(folder, "scripts"), { recursive: true });
  await writeFile(
    join(folder, "SKILL.md"),
    skillMd("due_dates", "Works out due dates.", "Run scripts/due.sh."),
  );
  await writeFile(join(folder, "scripts/due.sh"), "echo Friday");
  await open(page);
  await choose(page, "a folder", folder);
  await row(page, "due_dates").getByText("1 script").click();
  await expect(row(page, "due_dates")).toContainText("scripts/due.sh");
  const scripts = page.getByRole("switch", { name: "Let models run the scripts of due_dates" });
  await expect(scripts).not.toBeChecked();
  await scripts.click();
  await expect(page.getByRole("region", { name: "Preview" })).toHaveAttribute("aria-busy", "false");
  await expectAccessible(page);
  await importPicked(page, "1 skill");
  await expect(row(page, "due_dates")).toContainText("1 script, switched on");
  expect((await skillyard.api("GET", "/skills/due_dates")).body.capabilities).toEqual({ scripts: true });
  await page.goto("/skills/due_dates?tab=rules");
  await expect(page.getByRole("switch", { name: "Let models run its scripts" })).toBeChecked();
});
