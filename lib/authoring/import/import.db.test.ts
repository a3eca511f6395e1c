import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { skillAt } from "@/test/skill-at";

let server: TestServer;
let agent: TestAgent;
beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("reader");
});
afterAll(() => server?.close());

const lines = (...documents) =>
  documents
    .map((each) => (typeof each === "string" ? each : JSON.stringify({ description: "x", ...each })))
    .join("\n");
const send = async (body, query = "") =>
  (await server.admin("POST", `/import?filename=a.jsonl${query}`, { body })).body;
const get = async (name) => (await server.admin("GET", `/skills/${name}`)).body;
const auditRows = () => server.services.db.auditEvent.count();

test("a bad line never stops the others, and says where and why", async () => {
  const report = await send(
    lines(
      { name: "good", result: 1 },
      "",
      "{oops",
      { name: "mute", description: "" },
      { name: "good" },
      "[]",
    ),
    "&allowed_agents=reader",
  );
  expect(report.imported).toMatchObject([
    { name: "good", version: "1.0.0", description: "x", outcome: "new", channel: "stable" },
  ]);
  expect(report.rejected.map(({ source, message }) => `${source}: ${message}`).sort()).toEqual([
    expect.stringMatching(/^a.jsonl, line 3: .*JSON/),
    expect.stringMatching(/^a.jsonl, line 4: description/),
    expect.stringMatching(/^a.jsonl, line 5: .*already at a.jsonl, line 1/),
    expect.stringMatching(/^a.jsonl, line 6: .*JSON object/),
  ]);
  expect((await agent.call("good")).output).toBe(1);
});

test("a change arrives as a draft, and leaves the access that the first import gave", async () => {
  const report = await send(lines({ name: "good", result: 2 }));
  expect(report.imported[0]).toMatchObject({ outcome: "changed", version: "1.0.1", channel: "draft" });
  expect(await get("good")).toMatchObject({ result: 1, allowed_agents: ["reader"] });
  await send(lines({ name: "good", result: 2 }), "&channel=stable");
  expect(await agent.call("good")).toMatchObject({ output: 2, version: "1.0.1" });
});

test("publishing an import that met an edit keeps that edit, the second time too", async () => {
  const skill = skillAt(server, "met");
  await send(lines({ name: "met", result: 1 }));
  await skill.put("stable", { description: "x", result: 1, owner: "Ada" });
  for (const result of [2, 3]) {
    const [entry] = (await send(lines({ name: "met", result }))).imported;
    await skill.publish(entry.version);
    expect([entry.outcome, await skill.read()]).toMatchObject(["conflict", { result, owner: "Ada" }]);
  }
});

test("an edited export of an outdated draft does not undo a rollback", async () => {
  const skill = skillAt(server, "undone");
  await skill.put("stable", { result: "good" });
  await skill.put("stable", { result: "bad" });
  await skill.put("draft", { result: "bad", owner: "Ada" });
  await skill.publish("1.0.0");
  const edited = { ...(await skill.read("?channel=draft")), tags: ["more"] };
  const [entry] = (await send(lines(edited), "&channel=stable")).imported;
  expect(entry).toMatchObject({ outcome: "conflict", why: expect.stringContaining("was rolled back") });
  await skill.publish(entry.version);
  expect(await skill.read()).toMatchObject({ result: "good", owner: "Ada", tags: ["more"] });
});

test("names are made valid and kept apart, the same way each time, and a second import changes nothing", async () => {
  const file = lines(
    ...["get.Weather", "get_Weather", "GET_WEATHER", "查天气", "PDF&URLTool"].map((name) => ({ name })),
  );
  const first = await send(file, "&channel=stable");
  const names = first.imported.map(({ name }) => name);
  expect(names).toEqual([
    expect.stringMatching(/^get_Weather_\w{6}$/),
    "get_Weather",
    expect.stringMatching(/^GET_WEATHER_\w{6}$/),
    expect.stringMatching(/^skill_\w{6}$/),
    "PDF_URLTool",
  ]);
  const before = await auditRows();
  const second = await send(file, "&channel=stable");
  expect(second.imported).toMatchObject(
    names.map((name) => ({ name, version: "1.0.0", outcome: "unchanged" })),
  );
  expect(await auditRows()).toBe(before);
  expect((await send(lines({ name: "get.Weather" }))).imported[0].name).toBe(names[0]);
});

test("an entry with nothing to run never passes for a success", async () => {
  const report = await send(lines({ name: "hollow" }), "&allowed_agents=*");
  expect(report.warnings[0].message).toContain("needs an executor");
  expect((await get("hollow")).channels.stable).toBeNull();
  await send(lines({ name: "hollow" }), "&channel=stable");
  expect((await agent.call("hollow")).error.message).toContain("needs an executor");
});

test("a skill may call one further down the file, and one that lacks something is a draft", async () => {
  const calling = (name) => [{ id: 1, action: "skill", params: { name } }];
  const report = await send(
    lines(
      { name: "top", steps: calling("base") },
      { name: "base", result: 5 },
      { name: "lost", steps: calling("gone") },
    ),
    "&channel=stable",
  );
  expect(report.imported.map(({ channel }) => channel)).toEqual(["stable", "stable", "draft"]);
  expect(report.warnings).toEqual([
    { source: "a.jsonl, line 3", code: expect.any(String), message: expect.stringContaining('"gone"') },
  ]);
});

test.each(["&dry_run=true", "&dry_run=1", "&dry_run"])(
  "%s answers the same, and saves nothing",
  async (flag) => {
    const file = lines({ name: `dry${flag.length}`, result: 1 }, "nope");
    const before = await auditRows();
    const rehearsed = await send(file, flag);
    expect(await auditRows()).toBe(before);
    expect(await send(file)).toEqual(rehearsed);
  },
);

test("a file reads the same with a byte order mark, in UTF-16, or with other line ends", async () => {
  const file = lines({ name: "cafe", description: "Café 咖啡", result: 1 }, { name: "tea", result: 1 });
  await send(file);
  const saved = [
    `\uFEFF${file}`,
    Buffer.from(`\uFEFF${file}`, "utf16le"),
    ...["\r\n", "\r", " \n\n"].map((end) => file.replace("\n", end) + end),
  ];
  for (const body of saved) {
    expect(await send(body)).toMatchObject({
      imported: [{ outcome: "unchanged" }, { outcome: "unchanged" }],
      rejected: [],
    });
  }
  expect(
    (await send(Buffer.from(lines({ name: "a", description: "Café" }), "latin1"))).rejected[0].message,
  ).toContain("UTF-8");
});
