import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { shopStep, skillLab } from "@/test/skill-lab";
import { routes } from "./routes";

const lab = skillLab();

const STRAY = "no_such_thing";

/** For each closed object in a schema: its path, and the least body that has a stray field there. */
function strays(schema, path = []) {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.flatMap((option) => strays(option, path));
  if (schema.items) return strays(schema.items, [...path, 0]).map(([at, value]) => [at, [value]]);
  const fields = Object.entries(schema.properties ?? {});
  const chosen = Object.fromEntries(fields.flatMap(([key, { const: only }]) => (only ? [[key, only]] : [])));
  const inner = fields.flatMap(([key, field]) =>
    strays(field, [...path, key]).map(([at, value]) => [at, { ...chosen, [key]: value }]),
  );
  const isClosed = fields.length > 0 && !schema.additionalProperties;
  return isClosed ? [[[...path, STRAY].join("."), { ...chosen, [STRAY]: 1 }], ...inner] : inner;
}

function send({ method, path, access }, query, body) {
  const client = access === "agent" ? lab.agent.request : lab.server.admin;
  return client(method.toUpperCase(), path.replace(/\{\w+\}/g, randomUUID()) + query, { body });
}

const refusedFields = ({ body }) => body.errors?.map(({ path }) => path) ?? [body.error?.param];

test("every route refuses a stray field in its query, and in each object of its body", async () => {
  const missed = [];
  let nested = 0;
  for (const route of routes) {
    const name = `${route.method} ${route.path}`;
    const isRefused = refusedFields(await send(route, `?${STRAY}`)).includes(STRAY);
    if (isRefused === (route.access === "public")) missed.push(`${name} query`);
    if (route.method === "get" || route.reads === "bytes") continue;
    const schema = route.documentedBody ?? route.body;
    const cases = schema
      ? strays(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }))
      : [[STRAY, { [STRAY]: 1 }]];
    if (cases.length === 0 && !route.speaksOpenAi) missed.push(`${name} names no fields`);
    for (const [path, body] of cases) {
      nested += Number(path.includes("."));
      const answer = await send(route, "", body);
      // A union that no option fits is refused as a whole.
      const isNamed = refusedFields(answer).some((field) => field && path.startsWith(field));
      if (!isNamed) missed.push(`${name} ${path}: ${answer.body.detail}`);
    }
  }
  expect(missed).toEqual([]);
  expect(nested).toBeGreaterThan(10);
});

describe("a dry run", () => {
  const call = { id: "1", type: "function", index: 0, function: { name: "pay", arguments: "{}" } };
  const post = async (path, body) => {
    await lab.server.publish({ name: "pay", approval: "none", steps: [shopStep("pay", "POST /pay")] });
    return lab.agent.request("POST", path, { body });
  };

  test("of tool calls writes nothing, also with the rest of the assistant's message", async () => {
    const message = { role: "assistant", content: null, refusal: null, annotations: [], tool_calls: [call] };
    const { body } = await post("/tool-calls", { ...message, dry_run: true });
    expect(body.calls).toMatchObject([{ dry_run: true, writes: [{ step: "pay" }] }]);
    expect(lab.upstream.received).toEqual([]);
  });

  const wrapped = { name: "execute_skill", arguments: '{"name":"pay","dry_run":true}' };
  const chat = { messages: [{ role: "user", content: "Pay." }] };
  test.each([
    ["/tool-calls", { tool_calls: [call], dryRun: true }, /Did you mean .{1,2}dry_run/],
    ["/tool-calls?dry_run=true", { tool_calls: [call] }, /Send .{1,2}dry_run.{1,2} in the body/],
    ["/tool-calls", { tool_calls: [{ ...call, dry_run: true }] }, /cannot be asked for here/],
    ["/tool-calls", { tool_calls: [{ ...call, function: wrapped }] }, /Unknown field/],
    ["/chat/completions", { ...chat, dryRun: true }, /cannot be asked for here/],
  ])("that is misspelt or misplaced is refused: %s %#", async (path, body, message) => {
    expect(JSON.stringify((await post(path, body)).body)).toMatch(message);
    expect(lab.upstream.received).toEqual([]);
  });

  test.each([
    ["", { dry_run: true }],
    ["", { _meta: { dryRun: true } }],
    ["", { _meta: { "skillyard/preview": true } }],
    ["?dry_run=true", {}],
  ])("is refused over MCP: %s %j", async (query, more) => {
    const response = await fetch(`${lab.server.url}/api/mcp${query}`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${lab.agent.key}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "pay", ...more } }),
    });
    expect(await response.text()).toMatch(query ? /no such field/ : /-32602/);
    expect(lab.upstream.received).toEqual([]);
  });
});

test("a misspelt field of a document gets the nearest name", async () => {
  const steps = [shopStep("a", "GET /a", { dependsOn: [] })];
  await expect(lab.server.publish({ name: "slip", steps })).rejects.toThrow(/Did you mean .{1,2}depends_on/);
  const fallback = { action: "http", conection: "shop" };
  await expect(
    lab.server.publish({ name: "slip", steps: [shopStep("a", "GET /a", { fallback })] }),
  ).rejects.toThrow(/Did you mean .{1,2}connection/);
});

test.each([
  ["PATCH", "/agents/lab"],
  ["PUT", "/settings/data"],
  ["PATCH", "/settings/runtime"],
])("what was read can be sent back with %s %s", async (method, path) => {
  const { body } = await lab.server.admin("GET", path);
  expect((await lab.server.admin(method, path, { body })).status).toBe(200);
});

test("a name in the body that differs from the address is refused", async () => {
  const answer = await lab.server.admin("PATCH", "/agents/lab", { body: { name: "renamed" } });
  expect(refusedFields(answer)).toEqual(["name"]);
});
