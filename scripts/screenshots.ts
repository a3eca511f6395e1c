// Retakes the docs' pictures: the README's from the sample workspace, and the guide's by following it.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "playwright";
import { ADMIN, startSkillyard } from "@/e2e/support/start-skillyard";
import { followGuide, GUIDE_PAGES } from "@/test/docs/follow-guide";
import { bundleFile, root, serverName } from "@/tooling/build/locations";
import { chromiumOnPath } from "@/tooling/find-program";
import { runProgram } from "@/tooling/run-program";

type Picture = { name: string; path: string; height?: number; prepare?: (page: Page) => Promise<unknown> };

const TOOLS = [
  { name: "renew_loan", description: "Extend the loan of a library book by two weeks." },
  { name: "reserve_book", description: "Reserve a library book for a member." },
].map((tool) => ({ type: "function", function: { ...tool, parameters: { type: "object" } } }));

/** One for each page of the guide, taken at its end. */
const GUIDE_PICTURES: Picture[] = [
  { name: "first-skill", path: "/skills/find_colleague?tab=steps" },
  { name: "agent", path: "/agents/helpdesk" },
  {
    name: "import",
    path: "/skills/~import",
    async prepare(page): Promise<void> {
      const chooser = page.waitForEvent("filechooser");
      await page.getByRole("button", { name: "Choose files" }).click();
      const buffer = Buffer.from(JSON.stringify(TOOLS));
      await (await chooser).setFiles({ name: "more-tools.json", mimeType: "application/json", buffer });
      await page.getByText("renew_loan").first().waitFor();
    },
  },
  { name: "release", path: "/releases/find_colleague", height: 860 },
  {
    name: "failed-call",
    path: "/calls?status=failed",
    async prepare(page): Promise<void> {
      await page.getByRole("row").filter({ hasText: "late_fee" }).getByRole("cell").last().click();
      await page.getByRole("dialog").getByText("401").first().waitFor();
    },
  },
  { name: "alerts", path: "/settings/alerts", height: 600 },
  {
    name: "python",
    path: "/skills/shipping_cost/try",
    async prepare(page): Promise<void> {
      await page.getByLabel("zone").fill("mars");
      await page.getByRole("button", { name: /^Run/ }).click();
      await page.getByText("Traceback").first().waitFor();
    },
  },
];

if (!(await runProgram("tsx", ["scripts/build.ts"]))) process.exit(1);

const browser = await chromium.launch({
  executablePath: chromiumOnPath(),
  args: ["--font-render-hinting=none"],
});

async function take(baseURL: string, { name, path, height = 720, prepare }: Picture): Promise<void> {
  const page = await browser.newPage({ baseURL, viewport: { width: 1280, height } });
  await page.goto("/sign-in", { waitUntil: "networkidle" });
  await page.getByLabel("Email", { exact: true }).fill(ADMIN.email);
  await page.getByLabel("Password", { exact: true }).fill(ADMIN.password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.waitForURL("/");
  await page.goto(path, { waitUntil: "networkidle" });
  await prepare?.(page);
  // The editor's checks and a panel's opening come after the page is idle.
  await sleep(2_000);
  await page.screenshot({ path: join(root, "docs", "pictures", `${name}.png`) });
  await page.close();
}

async function takeGuide(): Promise<void> {
  const reader = await followGuide(bundleFile(serverName));
  try {
    for (const [at, picture] of GUIDE_PICTURES.entries()) {
      await reader.follow(GUIDE_PAGES[at] as string);
      await take(reader.url, picture);
    }
  } finally {
    await reader.close();
  }
}

async function takeOverview(): Promise<void> {
  const skillyard = await startSkillyard({});
  try {
    const state = async (): Promise<string> => (await skillyard.api("GET", "/sample")).body.state;
    await skillyard.api("POST", "/sample");
    while ((await state()) === "installing") await sleep(500);
    if ((await state()) !== "ready") throw new Error("The sample workspace was not installed.");
    await take(skillyard.url, { name: "overview", path: "/?range=7d", height: 860 });
  } finally {
    await skillyard.close();
  }
}

await takeGuide()
  .then(takeOverview)
  .finally(() => browser.close());
