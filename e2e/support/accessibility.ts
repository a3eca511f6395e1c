import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Frames are left out: they hold only other people's pages. */
async function seriousFindings(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode(true)
    .options({ iframes: false, resultTypes: ["violations"] })
    .disableRules("document-title")
    .analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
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
