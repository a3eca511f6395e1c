import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { systemActor } from "@/lib/access/actor";
import { listAuditEvents } from "@/lib/access/audit/list-audit-events";
import { ensureFirstAdmin } from "@/lib/access/ensure-first-admin";
import { Keyring } from "@/lib/access/keyring";
import { createToken } from "@/lib/access/tokens/create-token";
import { listTokens } from "@/lib/access/tokens/list-tokens";
import { revokeToken } from "@/lib/access/tokens/revoke-token";
import { openTestPlatform } from "@/test/platform";
import { addUser } from "./add-user";
import { changeOwnPassword } from "./change-own-password";
import { changeUser } from "./change-user";
import { completeSetup } from "./complete-setup";
import { findSessionUser } from "./find-session-user";
import { listUsers } from "./list-users";
import { MAX_ATTEMPTS, MAX_NETWORK_ATTEMPTS } from "./password-attempts";
import { removeUser } from "./remove-user";
import { resetPassword } from "./reset-password";
import { SESSION_SECONDS, signIn as signInFrom } from "./sign-in";
import { signOut } from "./sign-out";
import { actorOf } from "./user";

const admin = systemActor("test");
const password = "a long enough password";
let clock = Date.parse("2026-03-01T09:00:00Z");
let platform: Awaited<ReturnType<typeof openTestPlatform>>;

beforeAll(async () => {
  platform = await openTestPlatform({ now: () => new Date(clock) });
});
afterAll(() => platform.close());

const add = (email, role = "viewer") => addUser(platform, admin, { email, role, password });
const signIn = (on, credentials, network = "192.0.2.1") => signInFrom(on, credentials, network);
const statusOf = (promise) =>
  promise.then(
    () => 200,
    (error) => error.status ?? error,
  );
const statusesOf = async (promises) => (await Promise.all(promises.map(statusOf))).sort();

describe("the first admin", () => {
  test("any printed link works, is stored hashed, and only one use wins a race", async () => {
    const links = [await ensureFirstAdmin(platform), await ensureFirstAdmin(platform)];
    const [first, second] = links.map(({ setupPath }) => setupPath.split("=")[1]);
    expect(JSON.stringify(await platform.db.setting.findMany())).not.toContain(first);
    const use = (token, email) => completeSetup(platform, { token, email, password });

    expect(await statusOf(use("sy_setup_wrong", "x@example.com"))).toBe(403);
    expect(await statusOf(add("early@example.com"))).toBe(409);
    expect(await statusesOf([use(first, "a@example.com"), use(first, "b@example.com")])).toEqual([200, 403]);
    expect(await statusOf(use(second, "c@example.com"))).toBe(403);
    expect(await ensureFirstAdmin(platform)).toEqual({});
  });

  test("the environment makes one admin across replicas, even with a short password", async () => {
    await platform.db.user.deleteMany();
    const replica = {
      ...platform,
      config: { ...platform.config, adminEmail: " Root@Example.com", adminPassword: "short" },
    };
    expect(await Promise.all([ensureFirstAdmin(replica), ensureFirstAdmin(replica)])).toEqual([{}, {}]);
    const claim = await signIn(platform, { email: "ROOT@example.com ", password: "short" });
    expect(await findSessionUser(platform, claim)).toMatchObject({
      email: "root@example.com",
      role: "admin",
    });
  });
});

describe("signing in", () => {
  test("an unknown email, a wrong password and a malformed request get the same answer", async () => {
    const attempts = [
      { email: "nobody@example.com", password },
      { email: "root@example.com", password },
      { email: "a\0b", password },
      undefined,
    ];
    for (const attempt of attempts) {
      await expect(signIn(platform, attempt)).rejects.toMatchObject({
        status: 401,
        message: expect.stringContaining("do not match"),
      });
    }
  });

  test("parallel guesses are throttled until the window ends", async () => {
    const { email, id } = await add("guessed@example.com");
    const guesses = Array.from({ length: MAX_ATTEMPTS + 3 }, () =>
      signIn(platform, { email, password: "no" }),
    );
    expect(await statusesOf(guesses)).toEqual([...Array(MAX_ATTEMPTS).fill(401), 429, 429, 429]);
    clock += 270_000;
    await expect(signIn(platform, { email, password })).rejects.toThrow("Try again in 30 seconds.");
    clock += 30_000;
    expect(await signIn(platform, { email, password })).toMatchObject({ id });
  });

  test("a session follows a new role, and ends with a reset or a removal", async () => {
    const { email, id } = await add("leaver@example.com");
    const before = await signIn(platform, { email, password });
    await changeUser(platform, admin, { id, role: "operator" });
    expect(await findSessionUser(platform, before)).toMatchObject({ role: "operator" });
    await resetPassword(platform, admin, { id, password: "the replacement" });
    expect(await findSessionUser(platform, before)).toBeUndefined();
    const after = await signIn(platform, { email, password: "the replacement" });
    await removeUser(platform, admin, { id });
    expect(await findSessionUser(platform, after)).toBeUndefined();
    expect(await statusOf(removeUser(platform, admin, { id }))).toBe(404);
  });
});

describe("managing users and tokens", () => {
  test("an operator may do none of it, and needs the old password to change their own", async () => {
    const operator = actorOf(await add("operator@example.com", "operator"));
    for (const action of [
      listUsers,
      addUser,
      changeUser,
      resetPassword,
      removeUser,
      listTokens,
      createToken,
      revokeToken,
    ]) {
      expect(await statusOf(action(platform, operator, { id: operator.id, role: "admin" }))).toBe(403);
    }
    await expect(
      changeOwnPassword(platform, operator, { current_password: "wrong", password }),
    ).rejects.toMatchObject({ errors: [{ path: "current_password" }] });
  });

  test("an email is taken whatever its letter case", async () => {
    await expect(add(" OPERATOR@example.com")).rejects.toMatchObject({
      status: 409,
      errors: [{ path: "email" }],
    });
  });

  test("the last two admins cannot both go at once", async () => {
    await add("second@example.com", "admin");
    const [a, b] = (await listUsers(platform, admin, {})).items.filter(({ role }) => role === "admin");
    const changes = [
      removeUser(platform, admin, { id: a.id }),
      changeUser(platform, admin, { id: b.id, role: "viewer" }),
    ];
    expect(await statusesOf(changes)).toEqual([200, 409]);
  });

  test("a token works until it is revoked, and is never shown again", async () => {
    const keyring = await Keyring.load(platform);
    const { id, token } = await createToken(platform, admin, { name: "100% CI", role: "operator" });
    expect(keyring.identify(token)).toMatchObject({ kind: "token", role: "operator" });
    expect(await statusOf(createToken(platform, admin, { name: "100% CI", role: "viewer" }))).toBe(409);
    const readable = JSON.stringify([
      await listTokens(platform, admin, {}),
      await listAuditEvents(platform, admin, {}),
    ]);
    for (const secret of [token, password, "scrypt"]) expect(readable).not.toContain(secret);
    await revokeToken(platform, admin, { id });
    expect(keyring.identify(token)).toBeUndefined();
  });
});

describe("the audit log", () => {
  const actions = async (filters) =>
    (await listAuditEvents(platform, admin, filters)).items.map(({ action }) => action);

  test("filters by subject, kind, actor, words and time, with no wildcards", async () => {
    expect(await actions({ subject: "leaver@example.com" })).toEqual([
      "user.removed",
      "user.password_reset",
      "user.role_changed",
      "user.added",
    ]);
    expect(await actions({ kind: "token" })).toEqual(["token.revoked", "token.created"]);
    expect(await actions({ actor: "start-up" })).toEqual(["user.added"]);
    expect(await actions({ q: "% REVOKED" })).toEqual(["token.revoked"]);
    expect(await actions({ q: "%" })).toHaveLength(2);
    expect(await actions({ to: "2026-03-01T10:01:00+01:00" })).toHaveLength(3);
    clock += 2 * 3_600_000;
    expect(await actions({ period: "1h" })).toEqual([]);
    for (const bad of [{ cursor: "x" }, { from: "0000-01-01T00:00:00Z" }, { q: "\0" }, { limit: "many" }]) {
      expect(await statusOf(actions(bad))).toBe(422);
    }
  });

  test("pages cover each event once", async () => {
    const paged = [];
    let cursor: string | undefined;
    do {
      const page = await listAuditEvents(platform, admin, { limit: 3, cursor });
      paged.push(...page.items);
      cursor = page.next_cursor;
    } while (cursor);
    expect(paged).toEqual((await listAuditEvents(platform, admin, {})).items);
  });
});

describe("sessions and networks", () => {
  test("signing out ends that session alone, and any session ends after a week", async () => {
    const { email, id } = await add("traveller@example.com");
    const laptop = await signIn(platform, { email, password });
    const phone = await signIn(platform, { email, password });
    await signOut(platform, laptop.session);
    expect(await findSessionUser(platform, laptop)).toBeUndefined();
    expect(await findSessionUser(platform, phone)).toMatchObject({ id });
    clock += SESSION_SECONDS * 1000;
    expect(await findSessionUser(platform, phone)).toBeUndefined();
    await signIn(platform, { email, password });
    expect(await platform.db.session.count()).toBe(1);
  });

  test("failures from one network add up across emails, and a success neither counts nor clears", async () => {
    const { email } = await add("office@example.com");
    const office = "198.51.100.7";
    const guess = (who) => statusOf(signIn(platform, { email: who, password: "no" }, office));
    for (let count = 1; count < MAX_NETWORK_ATTEMPTS; count++) await guess("locked@example.com");
    expect(await statusOf(signIn(platform, { email, password }, office))).toBe(200);
    expect(await guess("first@example.com")).toBe(401);
    expect(await guess("second@example.com")).toBe(429);

    for (let count = 0; count < MAX_ATTEMPTS; count++) {
      await expect(signIn(platform, { email, password }, office)).rejects.toThrow("from your network");
    }
    expect(await statusOf(signIn(platform, { email, password }, "203.0.113.9"))).toBe(200);
    clock += 5 * 60_000;
    expect(await statusOf(signIn(platform, { email, password }, office))).toBe(200);
  });
});

test("a user's tokens go with their role and with the user, unless they are kept", async () => {
  const keyring = await Keyring.load(platform);
  const [, leaver, builder] = [
    await add("stays@example.com", "admin"),
    await add("leaver@example.com", "admin"),
    await add("builder@example.com", "admin"),
  ];
  const tokens = [];
  for (const [user, role] of [
    [leaver, "admin"],
    [leaver, "viewer"],
    [builder, "admin"],
  ])
    tokens.push((await createToken(platform, actorOf(user), { name: `${user.email} ${role}`, role })).token);
  const working = () => tokens.map((token) => keyring.identify(token) !== undefined);
  await changeUser(platform, admin, { id: leaver.id, role: "operator" });
  expect(working()).toEqual([false, true, true]);
  await removeUser(platform, admin, { id: leaver.id });
  await removeUser(platform, admin, { id: builder.id, keep_tokens: true });
  expect(working()).toEqual([false, false, true]);
});
