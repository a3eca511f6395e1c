import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";

const require = createRequire(import.meta.url);
const AXE = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");

/** Runs in the page. Frames are left out: they hold only other people's pages. */
async function findInPage(): Promise<string[]> {
  const { axe } = window;
  const isGrave = ({ impact }) => impact === "serious" || impact === "critical";
  // A rule's impact is fixed, so running the milder ones would only take time.
  const mild = axe._audit.rules.filter((rule) => rule.impact && !isGrave(rule)).map(({ id }) => id);
  const rules = Object.fromEntries([...mild, "document-title"].map((id) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, iframes: false, resultTypes: ["violations"] });
  return violations.filter(isGrave).map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
}

async function seriousFindings(page: Page): Promise<string[]> {
  // Axe is large, so each document gets it once.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE};undefined`);
  return page.evaluate(findInPage);
}

/** Fails on any serious or critical finding of axe. */
export async function expectAccessible(page: Page): Promise<void> {
  // A navigation or a refresh swaps the title, so it is awaited here and axe does not sample it.
  await expect(page).toHaveTitle(/./);
  const hadToast = (await page.locator("[data-sonner-toast]").count()) > 0;
  const first = await seriousFindings(page);
  // A toast can leave while axe is reading it. What is really wrong is found both times.
  expect(hadToast && first.length > 0 ? await seriousFindings(page) : first, page.url()).toEqual([]);
}
