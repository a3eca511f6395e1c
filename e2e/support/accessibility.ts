import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Fails on any serious or critical finding of axe. Frames are left out: they hold only other people's pages. */
export async function expectAccessible(page: Page): Promise<void> {
  // A navigation or a refresh swaps the title, so it is awaited here and axe does not sample it.
  await expect(page).toHaveTitle(/./);
  const axe = new AxeBuilder({ page })
    .setLegacyMode(true)
    .options({ iframes: false, resultTypes: ["violations"] })
    .disableRules("document-title");
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
    page.url(),
  ).toEqual([]);
}
