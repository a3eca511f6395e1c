import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { verifyPassword } from "@/lib/access/users/passwords";
import { ownMigrations } from "@/lib/platform/database/open-database";
import { Vault } from "@/lib/platform/vault";
import { openTestPlatform } from "@/test/platform";
import { startTestServer } from "@/test/server";
import { restoreAll } from "./restore-all";
import { writeBackup } from "./write-backup";

const lab = {};
const fileOf = (name) => join(lab.server.config.dataDir, `${name}.gz`);
const restore = async (name) =>
  restoreAll(lab.other, await ownMigrations(lab.other.config), fileOf(name), true);
const ada = () => lab.other.db.user.findUnique({ where: { email: "ada@example.com" } });

/** Ada is a viewer, then an admin with a new password, and then an operator. */
beforeAll(async () => {
  lab.server = await startTestServer();
  lab.other = await openTestPlatform();
  const { admin, services } = lab.server;
  const password = "the first password";
  await admin("POST", "/users", { body: { email: "boss@example.com", role: "admin", password } });
  const added = await admin("POST", "/users", {
    body: { email: "ada@example.com", role: "viewer", password },
  });
  const path = `/users/${added.body.id}`;
  await writeBackup(services, fileOf("first"));
  await admin("PATCH", path, { body: { role: "admin" } });
  await admin("PUT", `${path}/password`, { body: { password: "the second password" } });
  await writeBackup(services, fileOf("second"));
  await admin("PATCH", path, { body: { role: "operator" } });
  await writeBackup(services, fileOf("third"));
}, 120_000);
afterAll(() => Promise.all([lab.server?.close(), lab.other?.close()]));

test("a later backup over an earlier one brings its passwords and roles, and no order undoes a demotion", async () => {
  await restore("first");
  await restore("second");
  expect((await ada()).role).toBe("admin");
  expect(await verifyPassword("the second password", (await ada()).passwordHash)).toBe(true);

  for (const name of ["third", "first", "first", "second"]) await restore(name);
  expect((await ada()).role).toBe("viewer");
  expect(await verifyPassword("the second password", (await ada()).passwordHash)).toBe(true);
}, 240_000);

test("the files that a killed restore had unpacked go at the next one", async () => {
  const { dataDir } = lab.other.config;
  await mkdir(join(dataDir, "restoring-1/papers"), { recursive: true });
  await restore("third");
  expect(await readdir(dataDir)).not.toContain("restoring-1");
}, 120_000);

test("with no connection that has files, a backup needs no secret", async () => {
  await lab.server.connect("shop", { type: "http", base_url: "https://shop.example.com" });
  await mkdir(join(lab.server.config.dataDir, "lost+found"));
  const source = { ...lab.server.services, vault: new Vault("another-secret") };
  expect(await writeBackup(source, fileOf("bare"))).not.toHaveProperty("folders_left_out");
});

test("an evaluation or an improvement that was under way is not paid for again", async () => {
  await lab.server.agent("support");
  const { db, now } = lab.server.services;
  const { id: agentId } = await db.agent.findFirstOrThrow();
  const own = { agentId, status: "running", createdAt: now(), createdBy: "ada" };
  // Leases keep this server from taking them up.
  const expiresAt = new Date(now().getTime() + 3_600_000);
  for (const name of ["periodic Running evaluations", "periodic Improving skills"])
    await db.lease.create({ data: { name, holder: "test", expiresAt } });
  await db.improvement.create({ data: { ...own, skill: "track", sealedState: "" } });
  await db.evaluation.create({ data: { ...own, caseCount: 1, sealedPlan: "", advancedAt: now() } });
  await writeBackup(lab.server.services, fileOf("busy"));
  await restore("busy");
  expect(await lab.other.db.improvement.findMany()).toMatchObject([{ status: "failed" }]);
  expect(await lab.other.db.evaluation.findMany()).toMatchObject([
    { status: "failed", error: "Ended by a restore." },
  ]);
}, 120_000);
