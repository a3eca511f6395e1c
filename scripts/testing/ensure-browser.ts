import { chromium } from "playwright";
import { chromiumOnPath } from "@/tooling/find-program";
import { installDebianPackage } from "@/tooling/install-debian-package";
import { runProgram } from "@/tooling/run-program";

/** Chromium on PATH, else Playwright's own, else Debian's. */
export async function ensureBrowser(): Promise<void> {
  if (await browserStarts()) return;
  await runProgram("playwright", ["install", "--only-shell", "chromium"]);
  if (await browserStarts()) return;
  await installDebianPackage("chromium-headless-shell");
  if (await browserStarts()) return;
  throw new Error(
    "No browser starts. Put chromium on PATH, or run: npx playwright install --with-deps chromium",
  );
}

/** A browser that is there may still lack a system library, so only starting it tells. */
async function browserStarts(): Promise<boolean> {
  try {
    const browser = await chromium.launch({ executablePath: chromiumOnPath() });
    console.log(`Using Chromium ${browser.version()}.`);
    await browser.close();
    return true;
  } catch {
    return false;
  }
}
