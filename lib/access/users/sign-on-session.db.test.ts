import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { signOnEnv, startProvider, tokensFrom } from "@/e2e/support/oidc-provider";
import { systemActor } from "@/lib/access/actor";
import { openTestPlatform } from "@/test/platform";
import { addUser } from "./add-user";
import { findSessionUser } from "./find-session-user";
import { signIn } from "./sign-in";
import { signInByProvider } from "./sign-in-by-provider";

const ADMIN = { email: "admin@example.com", password: "a long enough password" };
const [OFFLINE, ONLINE] = ["openid offline_access", "openid"];

let provider: Awaited<ReturnType<typeof startProvider>>;
let platform: Awaited<ReturnType<typeof openTestPlatform>>;
let shiftMs = 0;

beforeAll(async () => {
  provider = await startProvider();
  const env = signOnEnv(provider);
  platform = await openTestPlatform({ env, now: () => new Date(Date.now() + shiftMs) });
  await addUser(platform, systemActor("test"), { ...ADMIN, role: "admin" });
});
afterEach(() => {
  Object.assign(provider, { isDown: false, hasUserinfo: true }).removed.clear();
});
afterAll(() => Promise.all([platform.close(), provider.close()]));

async function signOn(scope) {
  provider.claims = { email: "ada@example.com", email_verified: true };
  return signInByProvider(platform, provider.claims, await tokensFrom(provider, scope));
}

async function worksAfter(minutes, claim) {
  shiftMs += minutes * 60_000;
  return (await findSessionUser(platform, claim)) !== undefined;
}

test.each([OFFLINE, ONLINE])(
  "with the scope %s, a session ends a minute after the person's removal",
  async (scope) => {
    const claim = await signOn(scope);
    expect([await worksAfter(20, claim), await worksAfter(20, claim)]).toEqual([true, true]);
    provider.removed.add("ada@example.com");
    expect(await worksAfter(1, claim)).toBe(false);
    provider.removed.clear();
    expect(await worksAfter(1, claim)).toBe(false);
  },
);

test("after an idle day, a page's requests all pass, and use the refresh token once", async () => {
  const claim = await signOn(OFFLINE);
  shiftMs += 86_400_000;
  expect(await Promise.all([0, 0, 0, 0].map(() => worksAfter(0, claim)))).toEqual([true, true, true, true]);
  expect(await worksAfter(2, claim)).toBe(true);
});

test("with no refresh token it lasts an hour, and with no way to ask, 15 minutes", async () => {
  const claim = await signOn(ONLINE);
  expect([await worksAfter(59, claim), await worksAfter(2, claim)]).toEqual([true, false]);
  provider.hasUserinfo = false;
  const blind = await signOn(ONLINE);
  expect([await worksAfter(14.8, blind), await worksAfter(0.3, blind)]).toEqual([true, false]);
});

test("an outage of the provider is borne for 15 minutes, the session resumes after it, and passwords go on", async () => {
  const [claim, byPassword] = [await signOn(OFFLINE), await signIn(platform, ADMIN, "192.0.2.1")];
  provider.isDown = true;
  expect([await worksAfter(14.8, claim), await worksAfter(0.3, claim)]).toEqual([true, false]);
  expect(await worksAfter(0, byPassword)).toBe(true);
  provider.isDown = false;
  expect(await worksAfter(1, claim)).toBe(true);
});

test("with no mapping, groups change nothing", async () => {
  const claim = await signOn(OFFLINE);
  const before = await findSessionUser(platform, claim);
  provider.refreshedClaims = { groups: ["admin", "default"] };
  shiftMs += 2 * 3_600_000;
  expect(await findSessionUser(platform, claim)).toEqual(before);
  expect(before).toMatchObject({ role: "viewer", teams: ["default"] });
});

test("a session from before the upgrade ends, since it may have come from the provider", async () => {
  const claim = await signIn(platform, ADMIN, "192.0.2.1");
  await platform.db.$executeRaw`UPDATE sessions SET by_password = DEFAULT`;
  expect(await worksAfter(0, claim)).toBe(false);
});
