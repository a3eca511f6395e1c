import { expectAccessible } from "./support/accessibility";
import { press } from "./support/controls";
import { CLIENT, startProvider } from "./support/oidc-provider";
import { startSkillyard } from "./support/start-skillyard";
import { ADMIN, expect, test } from "./support/test";

let provider: Awaited<ReturnType<typeof startProvider>>;

async function startWithProvider() {
  provider = await startProvider();
  const env = {
    SKILLYARD_OIDC_ISSUER: provider.url,
    SKILLYARD_OIDC_CLIENT_ID: CLIENT.id,
    SKILLYARD_OIDC_CLIENT_SECRET: CLIENT.secret,
    SKILLYARD_OIDC_NEW_USER_ROLE: "viewer",
  };
  const skillyard = await startSkillyard({ env });
  return { ...skillyard, close: () => skillyard.close().finally(provider.close) };
}

test.use({ skillyardOptions: { start: startWithProvider } });

test.beforeEach(({ expectedErrors, skillyard: _started }) => {
  expectedErrors.push(new RegExp(`Request to another host: ${provider.url}/authorize`));
});

async function signOn(page, claims, forges = false) {
  Object.assign(provider, { claims, forges });
  await page.goto("/agents", { waitUntil: "networkidle" });
  await press(page, "Use single sign-on");
}

test("a verified email signs in, as its user or as a new viewer, and comes back to its page", async ({
  page,
  skillyard,
}) => {
  for (const email of [ADMIN.email.toUpperCase(), "new@example.com"]) {
    await page.context().clearCookies();
    await signOn(page, { email, email_verified: true });
    await expect(page.getByRole("heading", { name: "Agents", exact: true })).toBeVisible();
  }
  const { items } = (await skillyard.api("GET", "/users")).body;
  expect(items.map(({ email, role, signed_in_at }) => [email, role, Boolean(signed_in_at)]).sort()).toEqual([
    [ADMIN.email, "admin", true],
    ["new@example.com", "viewer", true],
  ]);
});

test("an unverified email, a forged token and a token for another sign-in are refused", async ({ page }) => {
  const verified = { email: ADMIN.email, email_verified: true };
  const attempts = [
    [{ email: ADMIN.email }, false, "has not verified your email"],
    [verified, true, "did not finish"],
    [{ ...verified, nonce: "another" }, false, "did not finish"],
    [{ ...verified, aud: "another-client" }, false, "did not finish"],
  ];
  for (const [claims, forges, message] of attempts) {
    await signOn(page, claims, forges);
    await expect(page.getByText(message)).toBeVisible();
  }
  await expectAccessible(page);
});

test("a page runs no script but its own, and cannot be framed", async ({
  signedInPage: page,
  expectedErrors,
}) => {
  expectedErrors.push(/Content Security Policy/);
  const headers = (await page.goto("/skills", { waitUntil: "networkidle" })).headers();
  expect(headers).toMatchObject({ "x-frame-options": "DENY", "x-content-type-options": "nosniff" });
  const blocked = page.waitForEvent("console", (message) => /Content Security Policy/.test(message.text()));
  await page.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", '<img src="/icon.svg" alt="" onload="document.title = 1">'),
  );
  await blocked;
  await expect(page).toHaveTitle(/Skills/);
});
