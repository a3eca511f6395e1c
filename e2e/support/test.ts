import { type BrowserContext, test as base, type Cookie, expect, type Page } from "@playwright/test";
import { startSession } from "./sign-in";
import { ADMIN, type Skillyard, type SkillyardOptions, startSkillyard } from "./start-skillyard";

export { ADMIN, expect };

type TestFixtures = {
  /** Set with `test.use({ skillyardOptions })` at the top of a spec file. `start` stands in for the usual start. */
  skillyardOptions: SkillyardOptions & { start?: () => Promise<Skillyard> };
  /** One server, with a database of its own, for all the tests of a spec file. */
  skillyard: Skillyard;
  /** `page`, still blank, with the admin's session. */
  signedInPage: Page;
  /** Push a pattern here before a step that is meant to make the browser log an error, such as a 404. */
  expectedErrors: RegExp[];
};

/** What the tests of the spec file under way share. */
type Spec = { file?: string; skillyard?: Skillyard; adminCookies?: Cookie[] };

function watchForProblems(context: BrowserContext, origin: string): string[] {
  const problems: string[] = [];
  context.on("console", (message) => {
    if (message.type() === "error") problems.push(`${message.text()} (${message.location().url})`);
  });
  context.on("weberror", (error) => problems.push(`Uncaught: ${error.error().stack}`));
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && url.origin !== origin) problems.push(`Request to another host: ${url}`);
  });
  return problems;
}

export const test = base.extend<TestFixtures, { spec: Spec }>({
  skillyardOptions: [{}, { option: true }],

  spec: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const spec: Spec = {};
      await use(spec);
      await spec.skillyard?.close();
    },
    { scope: "worker" },
  ],

  // A fixture of the worker would need a new worker, and so a new browser, for each file.
  skillyard: [
    async ({ spec, skillyardOptions }, use, { file }) => {
      if (spec.file !== file) {
        const { start = startSkillyard, ...options } = skillyardOptions;
        const [skillyard] = await Promise.all([start(options), spec.skillyard?.close()]);
        Object.assign(spec, { file, skillyard, adminCookies: undefined });
      }
      await use(spec.skillyard);
    },
    { timeout: 120_000 },
  ],

  baseURL: ({ skillyard }, use) => use(skillyard.url),

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  expectedErrors: ({}, use) => use([]),

  context: async ({ context, skillyard, expectedErrors }, use, testInfo) => {
    const problems = watchForProblems(context, skillyard.url);
    await use(context);
    const unexpected = problems.filter((problem) => !expectedErrors.some((pattern) => pattern.test(problem)));
    if (unexpected.length > 0 || testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach("server output", { body: skillyard.stdout() + skillyard.stderr() });
    }
    expect(unexpected, "Errors in the browser").toEqual([]);
  },

  signedInPage: async ({ page, context, spec }, use) => {
    if (spec.adminCookies) await context.addCookies(spec.adminCookies);
    else await startSession(context, ADMIN);
    spec.adminCookies ??= await context.cookies();
    await use(page);
  },
});
