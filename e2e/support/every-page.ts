import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { root } from "@/tooling/build/locations";
import { expectAccessible } from "./accessibility";

/** Read from the folders, so that a new page cannot be left out. */
export const PAGE_PATTERNS = readdirSync(join(root, "app", "(console)"), {
  recursive: true,
  encoding: "utf8",
})
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${dirname(file)}`.replace("/.", "/"))
  .filter((path) => path !== "/health" && path !== "/settings")
  .sort();

/** The open page has loaded, is no error page, fits its window and passes axe. */
export async function expectSound(page: Page): Promise<void> {
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.getByRole("status", { name: "Loading" })).toBeHidden();
  await expect(page.getByRole("heading", { level: 1 })).not.toHaveText(/not found|could not be shown/);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, `${page.url()} is wider than its window`).toBeLessThanOrEqual(0);
  await expectAccessible(page);
}
