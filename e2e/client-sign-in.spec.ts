import { signInWithOfficialClient } from "@/test/oauth-client";
import { startUpstream } from "@/test/upstream";
import { confirm, enter, press } from "./support/controls";
import { expectSound } from "./support/every-page";
import { signOnEnv, startProvider } from "./support/oidc-provider";
import { startSkillyard } from "./support/start-skillyard";
import { expect, test } from "./support/test";

const GRACE = { email: "grace@example.com", password: "a long enough password" };

let provider: Awaited<ReturnType<typeof startProvider>>;
let app: Awaited<ReturnType<typeof startUpstream>>;

async function start() {
  provider = await startProvider();
  app = await startUpstream((_request, response) => void response.end("Back in the app."));
  const skillyard = await startSkillyard({
    env: { ...signOnEnv(provider), SKILLYARD_OIDC_NEW_USER_ROLE: "none" },
  });
  return { ...skillyard, close: () => skillyard.close().finally(provider.close).finally(app.close) };
}

test.use({ skillyardOptions: { start } });
test.describe.configure({ mode: "serial" });

test.beforeEach(({ expectedErrors, skillyard: _started }) => {
  expectedErrors.push(new RegExp(`Request to another host: (${provider.url}|${app.url})`));
});

/** The official client starts it, and the person does `atConsole` in the browser. */
function connect(page, url, atConsole) {
  const browse = async (address) => {
    await page.context().clearCookies();
    await page.goto(address.href, { waitUntil: "networkidle" });
    await atConsole();
    await page.waitForURL(`${app.url}/**`);
    return page.url();
  };
  return signInWithOfficialClient(url, browse, { redirectUrl: `${app.url}/callback` });
}

const whoAmI = async (client) => (await client.callTool({ name: "who_am_i" })).structuredContent;

test("an operator opens an agent to a group and to one person", async ({ signedInPage: page, skillyard }) => {
  const result = { id: "{{ user.id }}", roles: "{{ user.roles }}" };
  const skill = { description: "Says who is asking.", allowed_agents: ["*"], result };
  await skillyard.api("PUT", "/skills/who_am_i?channel=stable", { body: skill });
  const description = "Answers questions about pay and leave";
  await skillyard.api("POST", "/agents", { body: { name: "desk", description, roles: ["payer"] } });
  await skillyard.api("POST", "/users", { body: { ...GRACE, role: "none" } });
  await page.goto("/agents/desk?tab=sign-in", { waitUntil: "networkidle" });
  await expect(page.getByText("This agent is closed")).toBeVisible();
  await press(page, "Add people");
  await page.getByLabel("Who", { exact: true }).fill("finance");
  await enter(page.getByLabel("Their roles"), "payer");
  await press(page, "Save access");
  await expect(page.getByRole("alert").filter({ hasText: "Give an email address" })).toBeVisible();
  await page.getByLabel("Who", { exact: true }).fill("group:finance");
  await press(page, "Add people");
  await page.getByLabel("Who", { exact: true }).last().fill(GRACE.email);
  await press(page, "Save access");
  await expect(page.getByText("Access saved")).toBeVisible();
  await expectSound(page);
});

test("a person signs on from nothing but the address, sees only their account, and disconnects there", async ({
  page,
  skillyard,
}) => {
  provider.claims = { email: "ada@example.com", email_verified: true, groups: ["finance"] };
  const { client } = await connect(page, `${skillyard.url}/api/mcp/desk`, async () => {
    await press(page, "Use single sign-on");
    await expect(page.getByText("with your roles: payer")).toBeVisible();
    await page.waitForLoadState("networkidle");
    await expectSound(page);
    await press(page, "Allow");
  });
  expect(await whoAmI(client)).toEqual({ id: "ada@example.com", roles: ["payer"] });

  for (const path of ["/", "/agents/desk", "/settings/roles", "/calls"]) {
    await page.goto(path, { waitUntil: "networkidle" });
    await expect(page).toHaveURL("/account");
  }
  expect((await page.request.get("/export/agents")).status()).toBe(403);
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await expectSound(page);
  await press(page, "Disconnect Desk Assistant");
  await confirm(page, "Disconnect");
  await expect(whoAmI(client)).rejects.toThrow(/Unauthorized/);
  await client.close();
});

test("a person with a password denies and then allows, and an admin disconnects them", async ({
  page,
  skillyard,
  spec,
}) => {
  const answering = (label) => async () => {
    await page.getByLabel("Email", { exact: true }).fill(GRACE.email);
    await page.getByLabel("Password", { exact: true }).fill(GRACE.password);
    await press(page, "Sign in");
    await page.waitForURL("/consent?*", { waitUntil: "networkidle" });
    await press(page, label);
  };
  await expect(connect(page, `${skillyard.url}/api/mcp`, answering("Deny"))).rejects.toThrow(/access_denied/);
  const { client } = await connect(page, `${skillyard.url}/api/mcp`, answering("Allow"));
  expect(await whoAmI(client)).toEqual({ id: GRACE.email, roles: [] });

  await page.context().clearCookies();
  await spec.signInAsAdmin(page);
  await page.goto("/settings/sign-ins", { waitUntil: "networkidle" });
  await expectSound(page);
  await press(page, `Disconnect Desk Assistant of ${GRACE.email}`);
  await confirm(page, "Disconnect");
  await expect(whoAmI(client)).rejects.toThrow(/Unauthorized/);
  await client.close();
});
