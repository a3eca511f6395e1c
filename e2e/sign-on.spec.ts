import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expectAccessible } from "./support/accessibility";
import { press } from "./support/controls";
import { signOnEnv, startProvider } from "./support/oidc-provider";
import { startSkillyard } from "./support/start-skillyard";
import { ADMIN, expect, test } from "./support/test";

let provider: Awaited<ReturnType<typeof startProvider>>;

const clock = join(tmpdir(), `skillyard-clock-${randomUUID()}`);

async function startWithProvider() {
  writeFileSync(clock, "0");
  provider = await startProvider();
  const env = {
    ...signOnEnv(provider),
    CLOCK_FILE: clock,
    NODE_OPTIONS: `${process.env.NODE_OPTIONS} --import ${new URL("./support/past-clock.mjs", import.meta.url)}`,
  };
  const skillyard = await startSkillyard({ env });
  return {
    ...skillyard,
    close: () =>
      skillyard
        .close()
        .finally(provider.close)
        .finally(() => rmSync(clock)),
  };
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

test("a session goes on while the provider accepts its person, and no longer", async ({
  page,
  skillyard,
}) => {
  const restartMinutesBack = (minutes) => {
    writeFileSync(clock, String(minutes / 1_440));
    return page.goto("about:blank").then(() => skillyard.restart());
  };
  // So only a refresh token can tell.
  provider.hasUserinfo = false;
  await restartMinutesBack(6);
  await signOn(page, { email: "leaver@example.com", email_verified: true });
  await expect(page.getByRole("heading", { name: "Agents", exact: true })).toBeVisible();
  await restartMinutesBack(3);
  await page.goto("/agents");
  await expect(page.getByRole("heading", { name: "Agents", exact: true })).toBeVisible();
  provider.removed.add("leaver@example.com");
  await restartMinutesBack(0);
  await page.goto("/agents");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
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
