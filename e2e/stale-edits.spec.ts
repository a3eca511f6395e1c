import type { Page } from "@playwright/test";
import { startUpstream, type Upstream } from "@/test/upstream";
import { expectAccessible } from "./support/accessibility";
import { confirm, dialogField, press } from "./support/controls";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

const BO = { email: "bo@example.com", password: "another admin's password" };

const notice = (page: Page) => page.getByRole("alert").filter({ hasText: "Someone else changed this" });

let other: Page;
let upstream: Upstream;
test.beforeAll(async ({ browser, skillyard }) => {
  upstream = await startUpstream();
  await skillyard.api("POST", "/users", { body: { ...BO, name: "Bo", role: "admin" } });
  const context = await browser.newContext({ baseURL: skillyard.url });
  await startSession(context, BO);
  other = await context.newPage();
});
test.afterAll(() => Promise.all([other.context().close(), upstream.close()]));

test("a stale connection form keeps the secret that someone else added, and what was typed", async ({
  signedInPage: page,
  skillyard,
}) => {
  await skillyard.api("PUT", "/connections/shop", { body: { type: "http", base_url: upstream.url } });
  for (const each of [page, other]) await each.goto("/connections?connection=shop");
  await dialogField(page, "Base URL").fill(`${upstream.url}/v2`);

  await press(other, "Add header");
  await dialogField(other, "Name of header 1").fill("x-key");
  await dialogField(other, "Value of header 1").fill("the-secret-of-bo");
  await confirm(other, "Save connection");

  await press(page, "Save connection");
  await expect(notice(page)).toContainText("x-key");
  await expect(dialogField(page, "Base URL")).toHaveValue(`${upstream.url}/v2`);
  await expect(dialogField(page, "Name of header 1")).toHaveValue("x-key");
  expect(await page.content()).not.toContain("the-secret-of-bo");
  await expectAccessible(page);
  await confirm(page, "Save connection");

  await skillyard.api("POST", "/connections/shop/test");
  expect(upstream.to("/v2").at(-1)?.headers["x-key"]).toBe("the-secret-of-bo");
});

test("a stale setting is not saved until its author has seen the other's", async ({
  signedInPage: page,
  skillyard,
}) => {
  const form = (each: Page) => each.getByRole("form", { name: "Retention" });
  const days = async () => (await skillyard.api("GET", "/settings/data")).body.retention_days;
  for (const each of [page, other]) await each.goto("/settings/data");
  await form(other).getByRole("textbox").fill("365");
  await press(form(other), "Save");
  await expect.poll(days).toBe(365);

  await form(page).getByRole("textbox").fill("60");
  await press(form(page), "Save");
  await expect(notice(page)).toContainText("365");
  expect(await days()).toBe(365);
  await press(form(page), "Save");
  await confirm(page, "Save");
  expect(await days()).toBe(60);
  await expect(notice(page)).toBeHidden();
});

test("a role that someone else took from an agent does not come back with a stale form", async ({
  signedInPage: page,
  skillyard,
}) => {
  await skillyard.api("POST", "/agents", { body: { name: "support", roles: ["manager"] } });
  await page.goto("/agents/support?tab=settings");
  const form = page.getByRole("form", { name: "Agent settings" });
  await form.getByLabel(/^User roles/).fill("clerk");
  await form.getByLabel(/^User roles/).press("Enter");
  await skillyard.api("PATCH", "/agents/support", { body: { roles: [] } });

  await press(form, "Save settings");
  await expect(notice(page)).toContainText("manager");
  await press(form, "Save settings");
  await expect
    .poll(async () => (await skillyard.api("GET", "/agents/support")).body.roles)
    .toEqual(["clerk"]);
});
