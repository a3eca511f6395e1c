import type { Browser, Cookie, Page, ViewportSize } from "@playwright/test";
import { startSession } from "./sign-in";
import { ADMIN, type Skillyard } from "./start-skillyard";

/**
 * What the tests of one spec file share: a server, a tab and the admin's session. A new tab would fetch and compile
 * the console's scripts again, which takes longer than most tests' own steps. So would Playwright's `reuseContext`.
 */
export class Spec {
  readonly file: string;
  readonly skillyard: Skillyard;
  #tab: Page | undefined;
  #adminCookies: Cookie[] | undefined;

  constructor(file: string, skillyard: Skillyard) {
    this.file = file;
    this.skillyard = skillyard;
  }

  async tab(browser: Browser): Promise<Page> {
    this.#tab ??= await (await browser.newContext({ baseURL: this.skillyard.url })).newPage();
    return this.#tab;
  }

  async signInAsAdmin(page: Page): Promise<void> {
    const context = page.context();
    await (this.#adminCookies ? context.addCookies(this.#adminCookies) : startSession(context, ADMIN));
    this.#adminCookies ??= await context.cookies();
  }

  /** Leaves the tab blank and signed out, as a new one is. */
  async resetTab(viewport: ViewportSize): Promise<void> {
    const tab = this.#tab;
    if (!tab) return;
    const context = tab.context();
    for (const other of context.pages()) if (other !== tab) await other.close();
    if (tab.url().startsWith(this.skillyard.url)) await tab.evaluate(() => localStorage.clear());
    await tab.goto("about:blank");
    await context.clearCookies();
    await tab.setViewportSize(viewport);
    await tab.emulateMedia({ colorScheme: "light" });
  }

  async close(): Promise<void> {
    await this.#tab?.context().close();
    await this.skillyard.close();
  }
}
