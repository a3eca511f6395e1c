import { beforeAll, describe, expect, test } from "vitest";
import { postMcp } from "@/test/mcp-clients";
import { rolloutOf } from "@/test/rollouts";
import { shopStep, skillLab } from "@/test/skill-lab";

const ID = "4611686018427387905";
const NEXT = "4611686018427387906";
const AMOUNT = "90071992547409.93";
const INPUT = `{"id":${ID},"amount":${AMOUNT}}`;
const SCHEMA = { id: { type: "integer", required: true }, amount: { type: "number" } };

function answerMcp(body) {
  const { id, method } = JSON.parse(body);
  const result = {
    initialize:
      '{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}',
    "tools/list": `{"tools":[{"name":"find_post","description":"Find a post.","annotations":{"readOnlyHint":true},"inputSchema":{"type":"object","properties":{"id":{"type":"integer","maximum":9223372036854775807}}}}]}`,
    "tools/call": `{"content":[],\ndata: "structuredContent":${INPUT}}`,
  }[method];
  const outcome = result ? `"result":${result}` : '"error":{"code":-32601,"message":"No."}';
  return id === undefined
    ? undefined
    : `id: ${ID}\ndata: {"jsonrpc":"2.0","id":${JSON.stringify(id)},${outcome}}\n\n`;
}

function answerModel(body) {
  const call = `{"id":"c1","type":"function","function":{"name":"post_it","arguments":${INPUT}}}`;
  const message = body.includes('"role":"tool"') ? '{"content":"Done."}' : `{"tool_calls":[${call}]}`;
  return body.includes('"stream":true')
    ? `data: {"choices":[{"delta":${message},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n`
    : `{"choices":[{"message":${message},"finish_reason":"stop"}]}`;
}

const lab = skillLab(({ url, body }, response) => {
  const text = url === "/mcp" ? answerMcp(body || "{}") : url.startsWith("/v1") ? answerModel(body) : INPUT;
  const type = /^(id|data):/.test(text) ? "text/event-stream" : "application/json";
  response.writeHead(text ? 200 : 202, { "content-type": type }).end(text);
});

const sent = (prefix) => lab.upstream.to(prefix).map(({ body }) => body);

async function rawCall(name, input = INPUT, headers = {}) {
  const response = await fetch(`${lab.server.url}/api/v1/skills/${name}/call`, {
    method: "POST",
    headers: { authorization: `Bearer ${lab.agent.key}`, ...headers },
    body: `{"input":${input}}`,
  });
  return response.text();
}

const call = async (name, input, headers) => JSON.parse(await rawCall(name, input, headers));
const post = (body, more = {}) => shopStep("post", "POST /posts", { params: { body }, ...more });

beforeAll(async () => {
  lab.agent = await lab.server.agent("hasty", { confirms_for_itself: true });
  await lab.server.publish({
    name: "post_it",
    input_schema: SCHEMA,
    steps: [post("{{ input }}")],
    result: "{{ steps.post.body }}",
  });
});

test("a service gets them as numbers, and the caller, its repeat and the log keep every digit", async () => {
  const output = `"output":{"id":"${ID}","amount":${AMOUNT}}`;
  const first = await rawCall("post_it", INPUT, { "idempotency-key": "once" });
  expect(first).toContain(output);
  expect(await rawCall("post_it", INPUT, { "idempotency-key": "once" })).toContain(output);
  expect(sent("/posts")).toEqual([INPUT]);
  expect((await lab.server.logged(JSON.parse(first))).input.id).toBe(ID);
});

test("the digits that a caller was given can be sent back, and a neighbouring id is no repeat", async () => {
  const headers = { "x-conversation-id": "talk" };
  const first = await call("post_it", `{"id":"${ID}"}`, headers);
  expect((await lab.server.logged(first)).trace.repairs).toEqual([]);
  await call("post_it", `{"id":${NEXT}}`, headers);
  expect(sent("/posts")).toEqual([`{"id":${ID}}`, `{"id":${NEXT}}`]);
});

test("templates put them in paths, queries, headers, forms and text, from the input or from an answer", async () => {
  const form = { "content-type": "application/x-www-form-urlencoded", "x-id": "{{ input.id }}" };
  await lab.server.publish({
    name: "spread",
    input_schema: SCHEMA,
    steps: [
      shopStep("get", "GET /t/{{ input.id }}", { params: { query: { ids: ["{{ input.id }}"] } } }),
      shopStep("form", "POST /t", { params: { headers: form, body: { a: "{{ steps.get.body.amount }}" } } }),
      shopStep("text", "POST /t", {
        params: {
          headers: { "content-type": "application/json" },
          body: '[{{ steps.get.body.id }}, "#{{ input.id + 1n }}"]',
        },
      }),
    ],
    result: { same: "{{ input.id === steps.get.body.id }}", inside: "{{ input.id.digits }}" },
  });
  expect((await call("spread")).output).toEqual({ same: true });
  const [get, posted, text] = lab.upstream.received;
  expect([get.url, posted.headers["x-id"], posted.body, text.body]).toEqual([
    `/t/${ID}?ids=${ID}`,
    ID,
    `a=${AMOUNT}`,
    `[${ID}, "#${NEXT}"]`,
  ]);
});

test("code computes with them, passes them on and remembers them", async () => {
  const main = `export async function run(input, ctx) {
    await ctx.remember("id", input.id);
    await ctx.skill("post_it", { id: (await ctx.recall("id")) + 1n, amount: input.amount });
    const asText = (_key, value) => (typeof value === "bigint" ? String(value) : value);
    return [typeof input.id, JSON.stringify(input), JSON.stringify([input.id], asText), \`\${input.amount}\`, input.amount > 1, 2 ** 60];
  }`;
  await lab.server.publish({
    name: "coded",
    input_schema: SCHEMA,
    capabilities: { skills: ["post_it"] },
    files: { "main.ts": main },
  });
  const answer = await call("coded", INPUT, { "x-conversation-id": "code" });
  expect(answer.output ?? answer).toEqual(["bigint", INPUT, `["${ID}"]`, AMOUNT, true, 2 ** 60]);
  expect(sent("/posts")).toEqual([`{"id":${NEXT},"amount":${AMOUNT}}`]);
});

test("code reads them from JSON text and files, and no serialiser shows how they are carried", async () => {
  const main = `import data from "./data.json";
  export function run(input) {
    const broken = () => { try { JSON.parse('{${ID}: 1}'); } catch (error) { return error.name; } };
    const next = JSON.parse('[${ID}, "${ID}"]', (_key, value) => (typeof value === "bigint" ? value + 1n : value));
    return [...[JSON.parse(JSON.stringify(input)), data, next].map((each) => JSON.stringify(each)), "#" + input.id.toJSON(), broken()];
  }`;
  await lab.server.publish({
    name: "parses",
    input_schema: SCHEMA,
    files: { "main.ts": main, "data.json": INPUT },
  });
  expect((await call("parses")).output).toEqual([INPUT, INPUT, `[${NEXT},"${ID}"]`, `#${ID}`, "SyntaxError"]);
});

test("SQL takes them alone, in lists and in JSON", async () => {
  await lab.server.connect("books", { type: "sql", embedded: true });
  const query = `SELECT {{ input.id }}::bigint + 1 AS next, {{ input.amount }}::numeric AS amount, {{ [input.id] }}::bigint[] AS ids,
    jsonb_typeof({{ input }}::jsonb -> 'id') AS type, ({{ [input.id] }}::jsonb)::text AS list`;
  await lab.server.publish({
    name: "in_sql",
    input_schema: SCHEMA,
    steps: [{ id: "q", action: "sql", connection: "books", params: { query } }],
    result: "{{ steps.q.rows[0] }}",
  });
  expect((await call("in_sql")).output).toEqual({
    next: NEXT,
    amount: AMOUNT,
    ids: [ID],
    type: "number",
    list: `[${ID}]`,
  });
});

test("a call that waits runs with the number that was sent", async () => {
  await lab.server.publish({
    name: "asks",
    input_schema: SCHEMA,
    approval: "human",
    steps: [post("{{ input }}")],
  });
  const { call_id } = await call("asks");
  await lab.server.admin("POST", `/approvals/${call_id}`, { body: { decision: "approve" } });
  expect(sent("/posts")).toEqual([INPUT]);
});

test("they pass from an MCP client to an MCP server and back", async () => {
  await lab.server.connect("tools", { type: "mcp", url: `${lab.upstream.url}/mcp` });
  await lab.server.admin("POST", "/connections/tools/import", {
    body: { tools: ["find_post"], allowed_agents: ["*"] },
  });
  const headers = { authorization: `Bearer ${lab.agent.key}` };
  const params = { name: "find_post", arguments: { id: 0 } };
  const response = await postMcp(lab.server.url, "tools/call", params, headers, (body) =>
    body.replace('"id":0', `"id":${ID}`),
  );
  expect(await response.text()).toContain(`"structuredContent":{"id":"${ID}","amount":${AMOUNT}}`);
  expect(sent("/mcp").at(-1)).toContain(`"arguments":{"id":${ID}}`);
});

test.each([false, true])(
  "a model's arguments keep them, also where they come as an object (stream: %s)",
  async (stream) => {
    await lab.server.connect("model", { type: "model", base_url: `${lab.upstream.url}/v1`, model: "m" });
    const response = await fetch(`${lab.server.url}/api/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: `Bearer ${lab.agent.key}` },
      body: `{"model":"skillyard","stream":${stream},"seed":${ID},"messages":[{"role":"user","content":"Post it, ${stream}."}]}`,
    });
    expect(await response.text()).toContain("Done.");
    expect(sent("/posts")).toEqual([INPUT]);
    expect(sent("/v1").at(-1)).toContain(`"seed":${ID}`);
  },
);

test("a shadow run tells one long id from its neighbour, and finds no difference between equal ones", async () => {
  const version = (id) => ({
    input_schema: SCHEMA,
    steps: [shopStep("get", "GET /t/{{ input.id }}")],
    result: { kept: "{{ steps.get.body }}", id },
  });
  await lab.server.publish({ name: "shadowed", ...version("{{ input.id }}") });
  const rollout = rolloutOf(lab.server, "shadowed");
  await rollout.stage(version("{{ input.id + 1n }}"));
  await call("shadowed");
  const { differences } = await rollout.until((now) => now.differences.length > 0);
  expect(differences.map(({ key }) => key)).toEqual(["output.id"]);
});

describe("written into a skill", () => {
  const json = (name) => `{"name":"${name}","description":"Post to the channel.","allowed_agents":["*"],
    "input_schema":{"type":"object","properties":{"id":{"type":"integer","enum":[${ID}],"default":${ID},"maximum":9223372036854775807}}},
    "steps":[{"id":"post","action":"http","connection":"shop","params":{"method":"POST","path":"/posts","body":{"to":${NEXT},"id":"{{ input.id }}"}}}],
    "result":"{{ steps.post.body.id + 1n }}",
    "tests":[{"name":"adds","input":{"id":${ID}},"responses":{"post":{"status":200,"body":{"id":${ID}}}},"expect":{"output":${NEXT}}}]}`;
  const upload = (filename, body) =>
    lab.server.admin("POST", `/import?filename=${filename}&allowed_agents=*`, { body });

  test.each([
    ["by_put", (name) => lab.server.admin("PUT", `/skills/${name}?channel=stable`, { body: json(name) })],
    ["by_json", (name) => upload("skills.json", `[${json(name)}]`)],
    ["by_yaml", (name) => upload("skills.yaml", `- ${json(name)}`)],
    ["by_lines", (name) => upload("skills.jsonl", json(name).replaceAll("\n", ""))],
    ["by_folder", (name) => upload("skill.json", json(name))],
  ])("%s: they stay exact, also when the document is read and saved again", async (name, save) => {
    const saved = await save(name);
    expect(saved.status, JSON.stringify(saved.body)).toBeLessThan(300);
    const { body: document } = await lab.server.admin("GET", `/skills/${name}`);
    await lab.server.publish({ ...document, version: undefined, description: "Post it there." });
    expect((await call(name, "{}")).output).toBe(NEXT);
    expect((await call(name, `{"id":${NEXT}}`)).error.kind).toBe("invalid_arguments");
    expect(sent("/posts")).toEqual([`{"to":${NEXT},"id":${ID}}`]);
  });
});

test("a default of any shape is used as the number that was written, with no warning", async () => {
  const round = "4611686018427388000";
  const fields = {
    one: `"type":"integer","default":${ID}`,
    round: `"type":"integer","default":${round}`,
    list: `"type":"array","items":{"type":"integer"},"default":[${ID}]`,
    open: `"type":"object","default":{"minimum":${ID}}`,
    default: `"default":${AMOUNT}`,
    text: `"type":"string","default":${ID}`,
  };
  const properties = Object.entries(fields).map(([name, rules]) => `"${name}":{${rules}}`);
  const body = `{"name":"defaults","description":"Post.","allowed_agents":["*"],"steps":${JSON.stringify([post("{{ input }}")])},
    "input_schema":{"type":"object","properties":{${properties}}}}`;
  const saved = await lab.server.admin("PUT", "/skills/defaults?channel=stable", { body });
  expect(saved.body.warnings ?? []).toEqual([]);
  await call("defaults", "{}");
  expect(sent("/posts")).toEqual([
    `{"one":${ID},"round":${round},"list":[${ID}],"open":{"minimum":${ID}},"default":${AMOUNT},"text":"${ID}"}`,
  ]);
});

test("a redirect's templates keep them as numbers", async () => {
  await lab.server.publish({
    name: "heir",
    input_schema: { to: { type: "object" } },
    steps: [post("{{ input.to }}")],
  });
  await lab.server.publish({ name: "retired", result: 1 });
  const body = `{"successor":"heir","input":{"to":${INPUT}},"output":[${AMOUNT}]}`;
  await lab.server.admin("PUT", "/skills/retired/deprecation", { body });
  expect(await rawCall("retired", "{}")).toContain(`"output":[${AMOUNT}]`);
  expect(sent("/posts")).toEqual([INPUT]);
});
