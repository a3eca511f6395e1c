import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startTestServer, type TestServer } from "@/test/server";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server?.close());

const put = (name, body, query = "", headers = {}) =>
  server.admin("PUT", `/skills/${name}${query}`, { body: { name, ...body }, headers });
const get = async (name, query = "") => (await server.admin("GET", `/skills/${name}${query}`)).body;
const rollBack = (name, version) => server.admin("POST", `/skills/${name}/publish`, { body: { version } });
const audited = async (subject) =>
  (await server.services.db.auditEvent.findMany({ where: { subject }, orderBy: { id: "asc" } })).map(
    ({ action }) => action,
  );

describe("versions and channels", () => {
  test("a save is a draft, and only a name and a description are needed", async () => {
    expect((await put("plain", { description: "One." })).body).toMatchObject({
      name: "plain",
      version: "1.0.0",
      channel: "draft",
    });
    expect(await get("plain")).toMatchObject({
      channels: { draft: "1.0.0", staging: null, stable: null },
      allowed_agents: [],
      timeout_ms: 30_000,
    });
  });

  test("a version that is left out or taken becomes the next patch, and an equal document makes none", async () => {
    const save = async (body) => (await put("numbered", body)).body.version;
    expect(await save({ description: "A", version: "2.3.0" })).toBe("2.3.0");
    expect(await save({ description: "B" })).toBe("2.3.1");
    expect(await save({ description: "C", version: "2.3.0" })).toBe("2.3.2");
    expect(await save({ description: "B", version: "9.0.0", allowed_agents: ["*"] })).toBe("2.3.1");
    expect(await save(await get("numbered", "?version=2.3.0"))).toBe("2.3.0");
  });

  test("reading gives stable, else the draft, or what is asked for", async () => {
    await put("layered", { description: "Stable" }, "?channel=stable");
    await put("layered", { description: "Staged" }, "?channel=staging");
    await put("layered", { description: "Draft" });
    expect(await get("layered")).toMatchObject({
      description: "Stable",
      channels: { stable: "1.0.0", staging: "1.0.1", draft: "1.0.2" },
    });
    expect((await get("layered", "?channel=staging")).description).toBe("Staged");
    expect((await get("layered", "?version=1.0.2")).description).toBe("Draft");
    expect((await get("layered", "?version=4.0.0")).status).toBe(404);
  });

  test("a rollback moves stable, is audited, and never restores access", async () => {
    await put("rolled", { description: "Old", allowed_agents: ["first", "second"] }, "?channel=stable");
    await put("rolled", { description: "New", allowed_agents: ["first"] }, "?channel=stable");
    await put("rolled", { description: "Newer" }, "?channel=stable");
    expect((await rollBack("rolled", "1.0.0")).body).toMatchObject({ version: "1.0.0", channel: "stable" });
    expect(await get("rolled")).toMatchObject({ description: "Old", allowed_agents: ["first"] });
    expect((await audited("rolled")).at(-1)).toBe("skill.rolled_back");
  });

  test("of saves that race on one ETag, one wins and the others get 412", async () => {
    const etag = (await put("raced", { description: "Base" })).headers.get("etag");
    const saves = await Promise.all(
      ["A", "B", "C"].map((description) => put("raced", { description }, "", { "if-match": etag })),
    );
    expect(saves.map(({ status }) => status).sort()).toEqual([200, 412, 412]);
  });

  test("saves that race with no ETag each get a version of their own", async () => {
    const saves = await Promise.all([1, 2, 3, 4].map((n) => put("crowded", { description: `Text ${n}` })));
    expect(new Set(saves.map(({ body }) => body.version)).size).toBe(4);
  });

  test("names are unique whatever their case", async () => {
    await put("Cased", { description: "x" });
    expect((await put("cased", { description: "x" })).status).toBe(409);
  });

  test("the shorthand is stored as JSON Schema, in the order written", async () => {
    await put("short", {
      description: "x",
      input_schema: { zebra: { type: "string", required: true }, apple: { type: "integer" } },
    });
    const { input_schema } = await get("short");
    expect(input_schema).toMatchObject({ type: "object", required: ["zebra"] });
    expect(Object.keys(input_schema.properties)).toEqual(["zebra", "apple"]);
  });

  test("a cursor walks every skill once", async () => {
    const names = [];
    let page = { next_cursor: "" };
    while (page.next_cursor !== null) {
      page = (await server.admin("GET", `/skills?limit=3&cursor=${page.next_cursor}`)).body;
      names.push(...page.items.map(({ name }) => name));
    }
    expect(new Set(names).size).toBe(names.length);
    expect(names).toHaveLength(page.total);
  });
});

describe("checks before publishing", () => {
  const value = (id, text) => ({ id, action: "template", params: { value: text } });

  test.each([
    ["a cycle", { steps: [value("a", "{{ steps.b }}"), value("b", "{{ steps.a }}")] }, /cycle: a → b → a/],
    ["a step that waits for itself", { steps: [{ ...value("a", 1), depends_on: ["a"] }] }, /cycle/],
    ["an unknown step", { steps: [value("first", "{{ steps.frist.x }}")] }, /no step "frist".*first/],
    ["an unknown step in a script", { result: "{{ steps.gone.length + 1 }}" }, /no step "gone"/],
    ["an unknown field", { input_schema: { city: "string" }, result: "{{ input.cty }}" }, /"cty".*city/],
    ["an unclosed expression", { result: "{{ input.a " }, /Close the expression/],
    ["a repeated id", { steps: [value(1, 1), value("1", 2)] }, /earlier step has this id/],
    ["a missing function", { steps: [{ id: "a", action: "combine" }] }, /no function named "combine"/],
    ["a missing connection", { steps: [{ id: "a", action: "http", connection: "crm" }] }, /"crm"/],
    ["a missing skill", { steps: [{ id: "a", action: "skill", params: { name: "gone" } }] }, /"gone"/],
    ["broken code", { files: { "main.ts": "export function run( {" } }, /main\.ts/],
  ])("%s may be a draft, and is never published", async (_fault, body, message) => {
    const draft = await put("faulty", { description: "x", ...body });
    expect(JSON.stringify(draft.body.warnings).replaceAll("\\", "")).toMatch(message);
    const published = await rollBack("faulty", draft.body.version);
    expect(published.status).toBe(422);
    expect(published.body.detail).toMatch(message);
    expect((await put("faulty", { description: "x", ...body }, "?channel=staging")).status).toBe(422);
    expect((await get("faulty")).channels).toMatchObject({ stable: null, staging: null });
  });

  test("a failing test stops a release, and says where the answer differs", async () => {
    const { status, body } = await put(
      "tested",
      {
        description: "x",
        result: { sum: "{{ 1 + 1 }}" },
        tests: [{ name: "adds", expect: { output: { sum: 3 } } }],
      },
      "?channel=stable",
    );
    expect(status).toBe(422);
    expect(body.detail).toMatch(/"adds" failed.*output\.sum, expected 3 but got 2/);
  });

  test("a rollback runs no tests", async () => {
    await server.publish({ name: "inner", result: "old" });
    const steps = [{ id: "a", action: "skill", params: { name: "inner" } }];
    await server.publish({ name: "outer", steps, tests: [{ name: "t", expect: { output: "old" } }] });
    await server.publish({ name: "outer", steps });
    await server.publish({ name: "inner", result: "new" });
    expect((await rollBack("outer", "1.0.0")).status).toBe(200);
  });

  test.each([
    [
      "reads that are really deletes",
      {
        steps: [
          {
            id: 1,
            action: "http",
            effect: "read",
            params: { method: "DELETE", url: "https://example.com/a" },
          },
        ],
      },
    ],
    ["admin rights", { capabilities: { admin: true }, result: 1 }],
    [
      "a destructive skill with no operator's approval",
      { effect: "destructive", approval: "confirm", result: 1 },
    ],
  ])("only an admin releases %s", async (what, fields) => {
    const made = await server.admin("POST", "/tokens", {
      body: { name: what.slice(0, 5).trim(), role: "operator" },
    });
    const body = { name: "privileged", description: "x", ...fields };
    const asOperator = server.client(made.body.token);
    expect((await asOperator("PUT", "/skills/privileged?channel=stable", { body })).status).toBe(403);
    const { version } = (await asOperator("PUT", "/skills/privileged", { body })).body;
    expect((await asOperator("POST", "/skills/privileged/publish", { body: { version } })).status).toBe(403);
    expect((await rollBack("privileged", version)).status).toBe(200);
  });
});

describe("bad input", () => {
  const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;

  test.each([
    ["no description", {}, 422, "description"],
    ["a misspelt field", { description: "x", setps: [] }, 422, "setps"],
    ["another name", { name: "other", description: "x" }, 422, "name"],
    ["a NUL", { description: "a\0b" }, 422, "description"],
    ["a file outside the skill", { description: "x", files: { "../x": "" } }, 422, "files.../x"],
    ["a list", "[]", 422, ""],
    ["text that is not JSON", "{nope", 400, ""],
    ["deep nesting", `{"description":"x","result":${nested(50_000)}}`, 422, ""],
  ])("%s is refused at its path", async (_fault, body, status, path) => {
    const answer = await server.admin("PUT", "/skills/bad", { body });
    expect(answer.status).toBe(status);
    expect(answer.headers.get("content-type")).toBe("application/problem+json");
    expect(answer.body.errors[0].path).toBe(path);
  });

  test("a body past the limit gets 413", async () => {
    expect((await put("huge", { description: "x", instructions: "x".repeat(10_000_001) })).status).toBe(413);
  });
});
