import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exportOf, startTestServer, type TestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";
import { unzip, zipOf } from "@/test/zip";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const read = async (name) => (await server.admin("GET", `/skills/${name}`)).body;
const agentsOf = async (name) => (await read(name)).allowed_agents.toSorted();
const inConsole = (name, body) => server.admin("PATCH", `/skills/${name}/access`, { body });
const documentOf = (name, fields) => ({ name, description: "From a file.", result: 1, ...fields });

async function push(filename, body, query = "") {
  return (await server.admin("POST", `/import?filename=${filename}${query}`, { body })).body.imported[0];
}

const WAYS = {
  async folder(name, fields) {
    await skillsFolder(server.config.skillsDir).write(name, { "skill.json": documentOf(name, fields) });
    const { items } = (await server.admin("POST", "/folders/reload")).body;
    return items.find(({ path }) => path === name).messages.join(" ");
  },
  async import(name, fields) {
    return JSON.stringify(await push(`${name}/skill.json`, documentOf(name, fields)));
  },
};

describe.each(Object.entries(WAYS))("a file that comes by %s", (way, send) => {
  test("revokes and grants what it changed, and keeps what the console did", async () => {
    const name = `${way}_lists`;
    const leaver = await server.agent(`${way}_leaver`);
    await send(name, { allowed_agents: [`${way}_leaver`, "kept", "dropped"] });
    await inConsole(name, { allowed_agents: [`${way}_leaver`, "kept", "by_hand"] });
    expect((await leaver.call(name)).output).toBe(1);
    const changed = { allowed_agents: ["kept", "dropped", "joiner"] };
    expect(await send(name, changed)).toMatch(
      new RegExp(`revoked\\W+(from )?${way}_leaver.*by_hand.*dropped`, "i"),
    );
    expect(await agentsOf(name)).toEqual(["by_hand", "joiner", "kept"]);
    expect((await leaver.call(name)).output).toBeUndefined();

    await inConsole(name, { allowed_agents: ["by_hand", "kept", `${way}_leaver`] });
    await send(name, changed);
    expect(await agentsOf(name)).toEqual(["by_hand", `${way}_leaver`, "kept"]);
    await send(name, {});
    expect(await agentsOf(name)).toEqual(["by_hand", `${way}_leaver`]);
  });

  test("changes access even where its version is kept back, and never opens roles by accident", async () => {
    const name = `${way}_held`;
    await send(name, { allowed_agents: ["*"], allowed_roles: ["hr", "finance"] });
    await server.publish({ name, result: "theirs", allowed_roles: ["hr"] });
    await send(name, { result: 2, allowed_agents: ["one"], allowed_roles: ["finance"] });
    expect(await read(name)).toMatchObject({
      result: "theirs",
      allowed_agents: ["one"],
      allowed_roles: ["finance"],
    });
  });

  test("has no say over a namesake, however often it is read", async () => {
    const name = `${way}_theirs`;
    await server.publish({ name, result: "theirs", allowed_agents: ["one"] });
    for (const allowed_agents of [["*"], ["*"], ["two"]])
      await send(name, { version: "1.0.0", allowed_agents });
    expect(await agentsOf(name)).toEqual(["one"]);
  });
});

test("a preview shows the change of access and saves nothing", async () => {
  await WAYS.import("previewed", { allowed_agents: ["one", "two"] });
  const body = documentOf("previewed", { allowed_agents: ["one"] });
  expect(await push("previewed/skill.json", body, "&dry_run=true")).toMatchObject({
    outcome: "changed",
    access: { revoked: ["two"], granted: [] },
  });
  expect(await agentsOf("previewed")).toEqual(["one", "two"]);
});

test("an export changes what was edited in it, and nothing that the console has done since", async () => {
  await server.publish({ name: "pulled", result: 1, allowed_agents: ["first"] });
  await inConsole("pulled", { allowed_agents: ["first", "second", "third"] });
  const files = await unzip(await exportOf(server, "?names=pulled"));
  await inConsole("pulled", { allowed_agents: ["first", "second", "fourth"] });
  expect((await push("a.zip", await zipOf(files))).outcome).toBe("unchanged");
  files["pulled/skill.json"] = files["pulled/skill.json"].replace('"second",', "");
  expect((await push("a.zip", await zipOf(files))).access).toMatchObject({
    revoked: ["second"],
    granted: [],
  });
  expect(await agentsOf("pulled")).toEqual(["first", "fourth"]);

  await push("pulled/skill.json", documentOf("pulled", {}), "&channel=stable");
  await push("other.json", [documentOf("pulled", { result: 2 })], "&channel=stable");
  expect(await agentsOf("pulled")).toEqual(["first", "fourth"]);
});
