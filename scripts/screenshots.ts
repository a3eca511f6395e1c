// Retakes the README's screenshot, from the sample workspace.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright";
import { ADMIN, startSkillyard } from "@/e2e/support/start-skillyard";
import { root } from "@/tooling/build/locations";
import { chromiumOnPath } from "@/tooling/find-program";
import { runProgram } from "@/tooling/run-program";

if (!(await runProgram("tsx", ["scripts/build.ts"]))) process.exit(1);

const skillyard = await startSkillyard({});
const browser = await chromium.launch({
  executablePath: chromiumOnPath(),
  args: ["--font-render-hinting=none"],
});
try {
  const state = async (): Promise<string> => (await skillyard.api("GET", "/sample")).body.state;
  await skillyard.api("POST", "/sample");
  while ((await state()) === "installing") await sleep(500);
  if ((await state()) !== "ready") throw new Error("The sample workspace was not installed.");

  const page = await browser.newPage({ baseURL: skillyard.url, viewport: { width: 1440, height: 900 } });
  await page.goto("/sign-in", { waitUntil: "networkidle" });
  await page.getByLabel("Email", { exact: true }).fill(ADMIN.email);
  await page.getByLabel("Password", { exact: true }).fill(ADMIN.password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.waitForURL("/");
  await page.goto("/?range=7d", { waitUntil: "networkidle" });
  await page.screenshot({ path: join(root, "docs", "overview.png") });
} finally {
  await browser.close();
  await skillyard.close();
}
