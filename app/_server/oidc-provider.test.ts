import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLIENT, startProvider } from "@/e2e/support/oidc-provider";
import { oidcProvider } from "./oidc-provider";

const require = createRequire(import.meta.url);
const { AuthHandler } = require(join(dirname(require.resolve("next-auth")), "core/index.js"));
const ADA = { email: "ada@example.com" };

/** Goes through next-auth's own sign-in, and returns the claims that it ends with, if any. */
async function signOn(alg, state) {
  const provider = Object.assign(await startProvider(alg), state);
  onTestFinished(provider.close);
  const oidc = { issuer: provider.url, clientId: CLIENT.id, clientSecret: CLIENT.secret };
  const cookies = {};
  const profiles = [];
  const ask = async (req) => {
    const options = {
      secret: "a secret for this test",
      providers: [await oidcProvider(oidc, [])],
      callbacks: { signIn: ({ profile }) => profiles.push(profile) > 0 },
      logger: { error: () => {}, warn: () => {} },
    };
    const answer = await AuthHandler({
      req: { providerId: "oidc", headers: {}, query: {}, cookies, ...req },
      options,
    });
    for (const { name, value } of answer.cookies ?? []) cookies[name] = value;
    return answer;
  };
  const { body } = await ask({ method: "GET", action: "csrf" });
  const { redirect } = await ask({ method: "POST", action: "signin", body });
  const back = new URL((await fetch(redirect, { redirect: "manual" })).headers.get("location"));
  await ask({ method: "GET", action: "callback", query: Object.fromEntries(back.searchParams) });
  return profiles[0];
}

test.each(["RS256", "ES256"])(
  "a token in %s signs in, unless it is forged or for another sign-in",
  async (alg) => {
    expect(await signOn(alg, { claims: ADA })).toMatchObject(ADA);
    expect(await signOn(alg, { claims: ADA, forges: true })).toBeUndefined();
    expect(await signOn(alg, { claims: { ...ADA, nonce: "another" } })).toBeUndefined();
  },
);

test.each(["none", "HS256"])("a token in %s is refused", async (alg) => {
  expect(await signOn(alg, { claims: ADA })).toBeUndefined();
});

test.each([
  [{ claims: ADA, userinfo: { ...ADA, email_verified: true } }, true],
  [{ claims: ADA, userinfo: { email: "other@example.com", email_verified: true } }, undefined],
  [{ claims: { ...ADA, email_verified: false }, userinfo: { ...ADA, email_verified: true } }, false],
  [{ claims: ADA, hasUserinfo: false }, undefined],
])("with %j, email_verified is %s", async (state, isVerified) => {
  const { email, email_verified } = await signOn("RS256", state);
  expect([email, email_verified]).toEqual([ADA.email, isVerified]);
});
