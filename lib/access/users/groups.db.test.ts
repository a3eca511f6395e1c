import { randomUUID } from "node:crypto";
import { afterAll, beforeEach, expect, test } from "vitest";
import { signOnEnv, startProvider, tokensFrom } from "@/e2e/support/oidc-provider";
import { listAgents } from "@/lib/access/agents/list-agents";
import { startTestServer } from "@/test/server";
import { signInLab, WHO_AM_I } from "@/test/sign-in-lab";
import { findSessionUser } from "./find-session-user";
import { roleByGroups } from "./role-by-groups";
import { signInByProvider } from "./sign-in-by-provider";
import { signOut } from "./sign-out";

const provider = await startProvider();
const server = await startTestServer({
  ...signOnEnv(provider),
  SKILLYARD_OIDC_NEW_USER_ROLE: "none",
  SKILLYARD_OIDC_ADMIN_GROUPS: "root, it",
  SKILLYARD_OIDC_OPERATOR_GROUPS: "builders",
  SKILLYARD_ADMIN_EMAIL: "first@example.com",
  SKILLYARD_ADMIN_PASSWORD: "a long password",
});
afterAll(() => Promise.all([server.close(), provider.close()]));
const lab = signInLab(server);
await server.publish(WHO_AM_I);
const open_to = [{ who: "group:staff" }, { who: "group:finance", roles: ["payer"] }];
await server.agent("desk", { roles: ["payer"], open_to });

beforeEach(() => void Object.assign(provider, { userinfo: {}, refreshedClaims: undefined, isDown: false }));

async function signOn(groups, email = `${randomUUID()}@example.com`) {
  provider.claims = { email, email_verified: true, groups };
  return signInByProvider(server.services, provider.claims, await tokensFrom(provider));
}

function userAfter(minutes, claim) {
  server.advanceClock(minutes * 60_000);
  return findSessionUser(server.services, claim);
}

test.each([
  [{}, "operator", ["a"], undefined, "operator"],
  [{ admin: ["a"] }, "operator", [], undefined, "operator"],
  [{ admin: ["a"] }, "viewer", ["a"], undefined, "admin"],
  [{ admin: ["a"] }, "admin", [], undefined, "none"],
  [{ admin: ["a"] }, "admin", [], "viewer", "viewer"],
  [{ viewer: ["v"] }, "admin", ["v"], undefined, "admin"],
  [{ viewer: ["v"] }, "viewer", [], "operator", "none"],
  [{ admin: ["a"], viewer: ["v"] }, "admin", ["v"], undefined, "viewer"],
  [{ admin: ["a"], viewer: ["v"] }, "admin", [], "viewer", "none"],
])("under %j, %s in %j with the default %s is %s", (mapped, held, groups, newUserRole, role) => {
  const roleGroups = { viewer: [], operator: [], admin: [], ...mapped };
  expect(roleByGroups({ roleGroups, newUserRole }, held, groups)).toBe(role);
});

test("someone in no group gets an account that reads nothing of the console", async () => {
  const actor = await lab.actorIn(await signOn([]));
  expect(actor.role).toBe("none");
  await expect(listAgents(server.services, actor, {})).rejects.toMatchObject({ status: 403 });
});

test("a role follows the groups in a refreshed ID token, and an admin's tokens go with it", async () => {
  const claim = await signOn(["it"]);
  const { email, role } = await userAfter(0, claim);
  expect(role).toBe("admin");
  const { db } = server.services;
  await db.apiToken.create({
    data: { name: "theirs", role: "admin", hash: "h", hint: "", createdBy: email },
  });
  provider.refreshedClaims = { groups: ["builders"] };
  expect((await userAfter(1, claim)).role).toBe("operator");
  expect(await db.apiToken.count()).toBe(0);
  provider.refreshedClaims = {};
  expect((await userAfter(1, claim)).role).toBe("none");
});

test("groups are read from userinfo where the ID token has none", async () => {
  provider.userinfo = { groups: "builders" };
  const claim = await signOn(undefined);
  expect((await userAfter(0, claim)).role).toBe("operator");
  provider.userinfo = { groups: [] };
  expect((await userAfter(1, claim)).role).toBe("none");
});

test("groups that the provider never repeats count for an hour, and others end nothing", async () => {
  const [mapped, other] = [await signOn(["builders"]), await signOn(["chess"])];
  expect((await userAfter(59, mapped)).role).toBe("operator");
  expect(await userAfter(2, mapped)).toBeUndefined();
  expect(await userAfter(0, other)).toBeDefined();
});

test("teams that have groups follow them, and others are left alone", async () => {
  for (const body of [{ name: "billing", groups: ["finance", "audit"] }, { name: "by_hand" }])
    expect((await server.admin("POST", "/teams", { body })).status).toBe(201);
  const claim = await signOn(["audit"]);
  expect((await userAfter(0, claim)).teams).toEqual(["default", "billing"]);
  await server.admin("PATCH", `/users/${claim.id}`, { body: { teams: ["billing", "by_hand"] } });
  provider.refreshedClaims = { groups: ["chess"] };
  const { teams, email } = await userAfter(1, claim);
  expect(teams).toEqual(["by_hand"]);
  const [latest] = (await server.admin("GET", `/audit?subject=${email}`)).body.items;
  expect(latest).toMatchObject({ action: "user.teams_changed", after: { teams } });
});

test("the last admin stays one", async () => {
  expect((await userAfter(0, await signOn([], "first@example.com"))).role).toBe("admin");
});

test("a client's roles follow the groups, and leaving the last one ends its sign-in", async () => {
  const claim = await signOn(["staff", "finance"]);
  const tokens = await lab.signIn(await lab.actorIn(claim), "desk");
  await signOut(server.services, claim.session);
  expect(await userAfter(0, claim)).toBeUndefined();
  const seen = [];
  for (const groups of [["finance"], ["staff"], [], ["staff"]]) {
    provider.refreshedClaims = { groups };
    server.advanceClock(60_000);
    const user = await lab.whoIs(tokens);
    seen.push(user.roles ?? user);
  }
  expect(seen).toEqual([["payer"], [], 401, 401]);
});

test("a client outlasts the provider's outage, and not its refusal", async () => {
  const actor = await lab.actorIn(await signOn(["staff"]));
  const first = await lab.signIn(actor, "desk");
  Object.assign(provider, { isDown: true, refreshedClaims: { groups: ["staff"] } });
  server.advanceClock(16 * 60_000);
  const asking = lab.refresh(first);
  // It waits for an answer that another request might bring, by the platform's clock.
  const ticking = setInterval(server.advanceClock, 50, 1_000);
  expect(await asking.finally(() => clearInterval(ticking))).toMatchObject({
    status: 503,
    body: { error: "temporarily_unavailable" },
  });
  provider.isDown = false;
  server.advanceClock(60_000);
  const tokens = { ...first, ...(await lab.refresh(first)).body };
  expect((await lab.whoIs(tokens)).id).toBe(actor.name);
  provider.removed.add(actor.name);
  server.advanceClock(60_000);
  expect([await lab.whoIs(tokens), (await lab.refresh(tokens)).body.error]).toEqual([401, "invalid_grant"]);
});
