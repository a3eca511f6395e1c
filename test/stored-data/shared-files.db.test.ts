import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { startTestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";
import { FIXTURES, restoreFixture } from "./restore-fixture";
import { EARLIER, FOLDERS } from "./shared-folders";

// The backup and the export were written by 0.1.0, whose versions held no shared files.
const FIXTURE = "0.1.0-shared";
const EXPORT = join(FIXTURES, `${FIXTURE}.zip`);

async function upgraded(folders) {
  const { env } = await restoreFixture(FIXTURE);
  const disk = skillsFolder(loadConfig(env).skillsDir);
  for (const path of Object.keys(folders)) await disk.write(path, folders[path]);
  const server = await startTestServer(env);
  onTestFinished(server.close);
  return server;
}

async function outputs(server) {
  const agent = await server.agent("desk");
  const calls = ["taxed", "saved", "rolled", "plain"].map((name) => agent.call(name));
  return (await Promise.all([...calls, agent.call("greets", { path: "_shared/texts/en.md" })])).map(
    ({ output }) => output,
  );
}

async function outcomes(server) {
  const { items } = (await server.admin("POST", "/folders/reload")).body;
  return Object.fromEntries(items.map(({ path, outcome }) => [path, outcome]));
}

const bringExport = async (server) =>
  (await server.admin("POST", "/import?filename=skills.zip", { body: readFileSync(EXPORT) })).body.imported;

test("its versions run as before, and the upgrade makes no version and holds nothing", async () => {
  const server = await upgraded(FOLDERS);
  expect(await outputs(server)).toEqual([2, 2, 2, "second", "Hello"]);
  expect(await outcomes(server)).toEqual({
    _shared: "published",
    taxed: "published",
    plain: "published",
    rolled: "superseded",
  });
  expect((await bringExport(server)).map(({ outcome }) => outcome)).toEqual(Array(6).fill("unchanged"));
  expect(await server.services.db.skillVersion.count()).toBe(8);
});

test("they keep the files of the upgrade, where the first start also brings others", async () => {
  const server = await upgraded({
    ...FOLDERS,
    _shared: { ...FOLDERS._shared, "base.ts": "export const base = 3;" },
  });
  expect(await outputs(server)).toEqual([3, 3, 2, "second", "Hello"]);
  await server.admin("POST", "/skills/saved/publish", { body: { version: "1.0.0" } });
  expect((await server.admin("POST", "/skills/saved/try", { body: {} })).body.output).toBe(2);
});

test("files that were replaced before the upgrade are still older", async () => {
  const server = await upgraded({ ...FOLDERS, plain: EARLIER.plain });
  expect((await outcomes(server)).plain).toBe("older");
  expect((await outputs(server))[3]).toBe("second");
});

test("its export imports into an empty server, and runs", async () => {
  const server = await startTestServer();
  onTestFinished(server.close);
  await bringExport(server);
  expect(await outputs(server)).toEqual([2, 2, 2, "second", "Hello"]);
});
