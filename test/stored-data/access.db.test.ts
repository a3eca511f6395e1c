import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scanDirectory } from "@/lib/authoring/folder/scan-directory";
import { appRoot } from "@/lib/platform/paths";
import { startTestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";
import { FOLDERS, PUSHED } from "./access-folders";
import { FIXTURES, restoreFixture } from "./restore-fixture";

// The backup and the export were written by 0.1.0, which opened a folder's skill to all unless it named agents.
const FIXTURE = "0.1.0-access";

async function fillFolder(directory, folders) {
  for (const path of Object.keys(folders)) await skillsFolder(directory).write(path, folders[path]);
  for (const name of ["send_email", "run_code"])
    cpSync(join(appRoot(), "skills", name), join(directory, name), { recursive: true });
}

async function upgraded(folders) {
  const { env } = await restoreFixture(FIXTURE);
  await fillFolder(env.SKILLYARD_SKILLS_DIR, folders);
  const server = await startTestServer(env);
  onTestFinished(server.close);
  return server;
}

const grants = async (server) =>
  Object.fromEntries(
    (await server.admin("GET", "/skills")).body.items.map((each) => [each.name, each.allowed_agents.join()]),
  );
const listing = (allowed_agents) => ({ "skill.json": { ...FOLDERS.listed["skill.json"], allowed_agents } });

const STORED = {
  disabled: "*",
  edited: "support",
  listed: "sales,support,late",
  pushed: "sales,support,late",
  restricted: "sales",
  run_code: "*",
  send_email: "*",
  unnamed: "*",
};

test("its grants stay, also when the folder is read again, until a file changes them", async () => {
  const server = await upgraded(FOLDERS);
  expect(await grants(server)).toEqual(STORED);
  const disk = skillsFolder(server.config.skillsDir);
  await disk.write("unnamed", { "notes.md": "An edit that says nothing of access." });
  await server.admin("POST", "/folders/reload");
  await server.restart();
  expect(await grants(server)).toEqual(STORED);

  await disk.write("unnamed", listing(["sales"]));
  await disk.write("listed", listing(["support"]));
  await server.admin("POST", "/folders/reload");
  expect(await grants(server)).toEqual({ ...STORED, unnamed: "sales", listed: "support,late" });
});

test("the first reading after the upgrade applies what the file changed, and keeps the console's grant", async () => {
  const server = await upgraded({ ...FOLDERS, listed: listing(["sales"]) });
  await server.admin("POST", "/import?filename=pushed.json", {
    body: [{ ...PUSHED, allowed_agents: ["sales"] }],
  });
  expect(await grants(server)).toEqual({ ...STORED, listed: "sales,late", pushed: "sales,late" });
});

test("a revocation that 0.1.0 read and ignored applies at the upgrade, and a grant that it ignored does not", async () => {
  const server = await upgraded(FOLDERS);
  const { db } = server.services;
  const disk = skillsFolder(server.config.skillsDir);
  await disk.write("listed", listing(["sales", "joiner"]));
  await disk.write("unnamed", listing(["sales"]));
  // As 0.1.0 left it: the rows are those of these files, and nothing else has changed.
  for (const { path, digest } of await scanDirectory(server.config.skillsDir))
    await db.skillFolder.updateMany({ where: { path }, data: { digest } });
  await db.fileAccess.deleteMany();
  for (let reading = 0; reading < 2; reading++) {
    await server.admin("POST", "/folders/reload");
    expect(await grants(server)).toEqual({ ...STORED, listed: "sales,late", unnamed: "sales" });
  }
});

test("its export restricts, disables and edits a new server's folder skills", async () => {
  const server = await startTestServer();
  onTestFinished(server.close);
  await server.connect("sample_mail", { type: "email", transport: "outbox", from: "bot@example.com" });
  await fillFolder(server.config.skillsDir, FOLDERS);
  await server.admin("POST", "/folders/reload");
  const body = readFileSync(join(FIXTURES, `${FIXTURE}.zip`));
  const report = (await server.admin("POST", "/import?filename=skills.zip", { body })).body;
  expect([report.rejected, report.imported.flatMap(({ differs }) => differs ?? [])]).toEqual([[], []]);
  expect(await grants(server)).toEqual({ ...STORED, pushed: "late,sales,support" });
  const read = async (name) => (await server.admin("GET", `/skills/${name}`)).body;
  expect((await read("restricted")).allowed_roles).toEqual(["manager"]);
  expect(report.imported[0]).toMatchObject({ name: "disabled", outcome: "changed", state: "disabled" });
  expect((await read("disabled")).state).toBe("disabled");
  expect((await read("edited")).result).toBe("ours");
});
