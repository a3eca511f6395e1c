import { afterAll, beforeAll, expect, test } from "vitest";
import { expectValidSkillMd } from "@/test/agent-skills-spec";
import { ADMIN_TOKEN, startTestServer, type TestServer } from "@/test/server";
import { unzip, zipOf } from "@/test/zip";

const SECRET = "sk-live-0123456789";
const shop = { type: "http", base_url: "http://127.0.0.1:9", headers: { authorization: `Bearer ${SECRET}` } };

let from: TestServer;
let to: TestServer;
beforeAll(async () => {
  [from, to] = await Promise.all([startTestServer(), startTestServer()]);
  await Promise.all([from.connect("shop", shop), to.connect("shop", shop)]);
  await from.publish({
    name: "get_order",
    instructions: "Ask first.\n",
    allowed_agents: ["support"],
    allowed_roles: ["manager"],
    steps: [{ id: "fetch", action: "http", connection: "shop", params: { path: "/orders" } }],
  });
  await from.publish({ name: "stopped", result: 1 });
  await from.publish({ name: "retired", result: 1 });
  await from.admin("PUT", "/skills/stopped/state", { body: { state: "disabled" } });
  await from.admin("PUT", "/skills/retired/state", { body: { state: "archived" } });
  await from.admin("PUT", "/skills/unfinished", { body: { description: "Not yet.", result: 1 } });
  const shared = await zipOf({
    "_shared/double.ts": "export const double = (n: number) => n * 2;\n",
    "twice/skill.json": '{ "description": "Doubles two." }',
    "twice/main.ts": 'import { double } from "../_shared/double";\nexport const run = () => double(2);\n',
  });
  await from.admin("POST", "/import?filename=a.zip&allowed_agents=*", { body: shared });
});
afterAll(() => Promise.all([from?.close(), to?.close()]));

async function exported(server, query = "") {
  const response = await fetch(`${server.url}/api/v1/export${query}`, {
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  expect(response.headers.get("content-type")).toBe("application/zip");
  return new Uint8Array(await response.arrayBuffer());
}

const outcomes = ({ imported }) =>
  Object.fromEntries(imported.map((each) => [each.name, each.channel ?? each.outcome]));
const send = async (server, body) =>
  (await server.admin("POST", "/import?filename=skills.zip", { body })).body;

test("a library moves to another server whole", async () => {
  const zip = await exported(from);
  for (const [path, text] of Object.entries(await unzip(zip)))
    if (path.endsWith("/SKILL.md")) expectValidSkillMd(text, path.split("/")[0]);
  const report = await send(to, zip);
  expect(report.rejected).toEqual([]);
  expect(outcomes(report)).toEqual({
    get_order: "stable",
    twice: "stable",
    stopped: "stable",
    retired: "stable",
    unfinished: "draft",
  });
  for (const name of ["get_order", "twice", "unfinished", "stopped", "retired"])
    expect((await to.admin("GET", `/skills/${name}`)).body).toEqual({
      ...(await from.admin("GET", `/skills/${name}`)).body,
      version_id: expect.any(String),
    });
  expect((await (await to.agent("mover")).call("twice")).output).toBe(4);
});

test("the same library gives the same bytes on another day, and importing it back changes nothing", async () => {
  const zip = await exported(from);
  from.advanceClock(3 * 86_400_000);
  expect(Buffer.from(await exported(from)).equals(zip)).toBe(true);
  expect(new Set(Object.values(outcomes(await send(from, zip))))).toEqual(new Set(["unchanged"]));
});

test("one skill can be exported from any channel, and an unknown one is a 404", async () => {
  await from.admin("PUT", "/skills/get_order", { body: { description: "Reworded.", result: 1 } });
  const draft = await unzip(await exported(from, "?names=GET_ORDER&channel=draft"));
  expect(Object.keys(draft)).toEqual(["get-order/SKILL.md", "get-order/skill.json"]);
  expect(draft["get-order/SKILL.md"]).toContain("Reworded.");
  expect((await unzip(await exported(from, "?names=get_order")))["get-order/SKILL.md"]).not.toContain(
    "Reworded.",
  );
  expect((await unzip(await exported(from, "?names=retired")))["retired/skill.json"]).toContain(
    '"state": "archived"',
  );
  expect((await from.admin("GET", "/export?names=nobody")).status).toBe(404);
});

test("a connection's secret is not exported, even where someone has pasted it", async () => {
  await from.publish({ name: "leaky", result: `key=${SECRET}`, files: { "notes.md": `Use ${SECRET}.` } });
  const files = await unzip(await exported(from));
  expect(files["leaky/notes.md"]).toBe("Use [hidden].");
  expect(JSON.stringify(files)).not.toContain(SECRET);
});

test("an edited export is a change, unless someone has published since it was made", async () => {
  await from.publish({ name: "memo", instructions: "One." });
  const files = await unzip(await exported(from, "?names=memo"));
  const push = async (text) => {
    const body = await zipOf({ ...files, "memo/SKILL.md": files["memo/SKILL.md"].replace("One.", text) });
    return (await from.admin("POST", "/import?filename=a.zip&channel=stable", { body })).body.imported[0];
  };
  expect(await push("Two.")).toMatchObject({ outcome: "changed", channel: "stable" });
  await from.publish({ name: "memo", instructions: "A colleague's." });
  expect(await push("Three.")).toMatchObject({ outcome: "conflict", channel: "draft" });
});

test("a header's plain value is no secret", async () => {
  await from.connect("acme-logistics", { ...shop, headers: { "x-tenant": "acme-freight-east" } });
  await from.publish({ name: "freight", description: "Orders of acme-freight-east." });
  expect((await unzip(await exported(from, "?names=freight")))["freight/SKILL.md"]).toContain(
    "acme-freight-east",
  );
});

test.each(["read.json", "stopped/skill.json"])(
  "a skill that was read imports unchanged as %s",
  async (path) => {
    const { body } = await from.admin("GET", "/skills/stopped");
    const report = await send(from, await zipOf({ [path]: JSON.stringify(body) }));
    expect(report.imported).toMatchObject([{ name: "stopped", outcome: "unchanged" }]);
    expect(JSON.stringify(report.warnings)).not.toMatch(/verdict|outdated|version_id/);
  },
);
