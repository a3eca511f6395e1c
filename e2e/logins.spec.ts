import type { Page } from "@playwright/test";
import { CLIENT, type OauthProvider, startOauthProvider } from "@/test/oauth-provider";
import { startUpstream, type Upstream } from "@/test/upstream";
import { expectAccessible } from "./support/accessibility";
import { button, confirm, dialogField, enter, link, press, textbox } from "./support/controls";
import { startSession } from "./support/sign-in";
import { ADMIN, expect, test } from "./support/test";

const OLGA = { email: "olga@example.com", password: "an operator's password" };

let provider: OauthProvider;
/** An agent's program. Its cookie says who is signed in to it. */
let program: Upstream;
let key: string;

const heading = (page: Page) => page.getByRole("heading", { level: 1 });

async function allow(page: Page, account: string) {
  await page.getByLabel("Account").fill(account);
  await press(page, "Allow");
}

async function tabOpenedBy(page: Page, click: () => Promise<void>) {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), click()]);
  return tab;
}

test.beforeAll(async ({ skillyard }) => {
  provider = await startOauthProvider();
  program = await startUpstream(async ({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, program.url);
    const user = searchParams.get("as") ?? /who=(\w+)/.exec(headers.cookie ?? "")?.[1] ?? "";
    const post = async (path: string) => {
      const sent = { authorization: `Bearer ${key}`, "x-user-id": user };
      return (
        await fetch(`${skillyard.url}/api/v1${path}`, { method: "POST", headers: sent, body: "{}" })
      ).json();
    };
    if (pathname === "/favicon.ico") return {};
    const completed =
      pathname === "/back" && (await post(`/authorizations/${searchParams.get("authorization")}/complete`));
    const { output, error } = await post("/skills/my_notes/call");
    const body = output ? `Notes of ${output.user}` : `<a href="${error.url}">Sign in</a>`;
    response
      .writeHead(200, { "content-type": "text/html", "set-cookie": `who=${user}` })
      .end(`<title>Program</title><p>${completed.detail ?? ""}</p><main>${body}</main>`);
  });
  const agent = { name: "assistant", return_url: `${program.url}/back` };
  key = (await skillyard.api("POST", "/agents", { body: agent })).body.key;
  await skillyard.api("POST", "/users", { body: { ...OLGA, name: "Olga", role: "operator" } });
});
test.afterAll(() => Promise.all([provider?.close(), program?.close()]));
test.beforeEach(({ expectedErrors }) => {
  expectedErrors.push(new RegExp(`(${provider.url}|${program.url})/`));
});

test("an admin adds a connection at which each user signs in", async ({ signedInPage: page, skillyard }) => {
  await page.goto("/connections?new=1");
  await expect(async () => {
    await dialogField(page, "Login").selectOption("basic");
    await dialogField(page, "Login").selectOption({ label: "Each user signs in (OAuth)" });
    await expect(page.getByLabel("Authorization URL")).toBeVisible({ timeout: 1_000 });
  }).toPass();
  const fields = {
    Name: "notes",
    "Base URL": `${provider.url}/api`,
    "Authorization URL": `${provider.url}/authorize`,
    "Token URL": `${provider.url}/token`,
    "Client ID": CLIENT.client_id,
    "Client secret": CLIENT.client_secret,
    Scopes: "notes:read",
  };
  for (const [label, value] of Object.entries(fields))
    await page
      .getByRole("dialog")
      .getByLabel(new RegExp(`^${label}`))
      .fill(value);
  await expect(page.getByRole("region", { name: "Users' logins" })).toContainText(
    `${skillyard.url}/api/v1/connections/notes/callback`,
  );
  await expectAccessible(page);
  await confirm(page, "Save connection");
  const steps = [{ id: "me", action: "http", connection: "notes", params: { method: "GET", path: "/me" } }];
  const body = { description: "List my notes.", allowed_agents: ["*"], steps, result: "{{ steps.me.body }}" };
  expect((await skillyard.api("PUT", "/skills/my_notes?channel=stable", { body })).status).toBeLessThan(300);
});

test("two users of an agent sign in, and a link that one sends to the other gives them nothing", async ({
  page,
}) => {
  const visitAs = (user: string) => page.goto(`${program.url}/?as=${user}`);
  await visitAs("ada");
  const adasLink = await link(page, "Sign in").getAttribute("href");
  await visitAs("bob");
  await page.goto(adasLink ?? "");
  await allow(page, "bob-at-notes");
  await expect(page.getByText("started for another user")).toBeVisible();

  for (const user of ["ada", "bob"]) {
    await visitAs(user);
    await link(page, "Sign in").click();
    await allow(page, `${user}-at-notes`);
    await expect(page.getByRole("main")).toHaveText(`Notes of ${user}-at-notes`);
  }
  await visitAs("ada");
  await expect(page.getByRole("main")).toHaveText("Notes of ada-at-notes");
});

test("the playground has a button, and Skillyard's own session decides whose login it is", async ({
  signedInPage: page,
}) => {
  await page.goto("/playground?agent=assistant");
  await expect(async () => {
    await textbox(page, "Message").clear();
    await textbox(page, "Message").fill("Ready?");
    await expect(button(page, "Send")).toBeEnabled({ timeout: 1_000 });
  }).toPass();
  await enter(textbox(page, "Message"), "List my notes");
  const run = async () => {
    await press(page, "Fill in and run my_notes");
    await confirm(page, "Run");
  };
  await run();
  await expect(button(page, "Sign in to notes")).toBeVisible();
  await expectAccessible(page);

  const sentOn = await tabOpenedBy(page, () => press(page, "Sign in to notes"));
  await sentOn.getByLabel("Account").waitFor();
  await startSession(page.context(), OLGA);
  await allow(sentOn, "olga-at-notes");
  await expect(heading(sentOn)).toHaveText("Nothing was granted");
  await sentOn.close();

  await startSession(page.context(), ADMIN);
  const tab = await tabOpenedBy(page, () => press(page, "Sign in to notes"));
  await allow(tab, "admin-at-notes");
  await expect(heading(tab)).toHaveText("You are signed in");
  await expectAccessible(tab);
  await tab.close();
  await run();
  await expect(page.getByRole("article", { name: "Call of my_notes" }).last()).toContainText(
    "admin-at-notes",
  );
});

test("a try takes a personal key, and a person and an admin revoke logins", async ({
  signedInPage: page,
}) => {
  provider.access.set("a-key-of-my-own", { user: "by-key", client: "", scopes: [], resource: null });
  await page.goto("/skills/my_notes/try");
  const result = page.getByRole("region", { name: "Result" }).first();
  await expect(async () => {
    await press(page, "Run");
    await expect(button(page, "Sign in to notes")).toBeVisible({ timeout: 3_000 });
  }).toPass();
  const tab = await tabOpenedBy(page, () => link(page, "Use a personal key").click());
  await tab.waitForLoadState("networkidle");
  await expectAccessible(tab);
  await enter(tab.getByLabel("Personal key"), "a-key-of-my-own");
  await expect(heading(tab)).toHaveText("You are signed in");
  await tab.close();
  await press(page, "Run");
  await expect(result).toContainText("by-key");

  const revoke = async (name: string) => {
    await expect(async () => {
      if (await page.getByRole("dialog").isHidden())
        await button(page, name).first().click({ timeout: 3_000 });
      await expect(page.getByRole("dialog")).toBeVisible({ timeout: 1_000 });
    }).toPass();
    await confirm(page, "Revoke login");
  };
  await page.goto("/account");
  await expect(button(page, "Revoke your login to notes")).toHaveCount(2);
  await expectAccessible(page);
  await revoke("Revoke your login to notes");
  await expect(button(page, "Revoke your login to notes")).toHaveCount(1);

  await page.goto("/connections?connection=notes");
  await link(page, "Who has signed in").click();
  await expect(heading(page)).toHaveText("Logins to notes");
  await revoke("Revoke the login of bob");
  await expect(page.getByRole("table", { name: "Logins" })).not.toContainText("bob");
  await page.goto(`${program.url}/?as=bob`);
  await expect(link(page, "Sign in")).toBeVisible();
});
