import { expectSound, PAGE_PATTERNS } from "./support/every-page";
import { test } from "./support/test";

test("with no data, every page is sound in the light, on a wide screen", async ({ signedInPage: page }) => {
  test.setTimeout(400_000);
  for (const path of PAGE_PATTERNS.filter((pattern) => !pattern.includes("["))) {
    await test.step(path, async () => {
      await page.goto(path);
      await expectSound(page);
    });
  }
});
