import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { startMcpServer, type TestMcpServer } from "@/test/mcp-server";
import { rolloutOf } from "@/test/rollouts";
import { shopStep, skillLab } from "@/test/skill-lab";
import { MAX_RESULT_FILES } from "./inline-files";

const lab = skillLab();
const base64 = (size) => randomBytes(size).toString("base64");
const text = (said, more) => ({ type: "text", text: said, ...more });
const image = (data = base64(30)) => ({ type: "image", mimeType: "image/png", data });
const MAP = image();
const WARNING = "The north scale was not calibrated.";

let next = {};
let studio: TestMcpServer;
beforeAll(async () => {
  const outputSchema = { type: "object", properties: { kilos: { type: "number" } } };
  studio = await startMcpServer([
    { name: "show", run: () => next },
    { name: "save", run: () => next },
    { name: "weigh", outputSchema, run: () => next },
  ]);
  await lab.server.connect("studio", { type: "mcp", url: studio.url });
  await lab.server.publish({
    name: "save",
    approval: "none",
    steps: [{ id: "ask", action: "mcp", connection: "studio", params: { tool: "save" } }],
  });
  const body = { tools: ["show", "weigh"], reading: ["show", "weigh"], allowed_agents: ["*"] };
  await lab.server.admin("POST", "/connections/studio/import", { body });
});
afterAll(() => studio?.close());

async function told(name, agent = lab.agent) {
  const body = { tool_calls: [{ id: "1", function: { name, arguments: "{}" } }] };
  const { messages, calls } = (await agent.request("POST", "/tool-calls", { body })).body;
  return { ...calls[0], message: messages[0].content };
}

async function overMcp(name, revision = REVISIONS[0], headers = {}) {
  const client = await connectMcp(lab.server.url, lab.agent.key, revision, { headers });
  const result = await client.callTool({ name, arguments: {} });
  const unmarked = (block) => {
    if (block.type !== "text") return block;
    const marked = JSON.parse(block.text);
    const { notice, untrusted_data } = marked.first_answer ?? marked;
    expect(notice).toContain("came from outside");
    return { ...block, text: untrusted_data };
  };
  return { ...result, blocks: result.content.map(unmarked) };
}

const EVERY_KIND = [
  { ...image(base64(40_000)), annotations: { audience: ["user"], priority: 0.2 } },
  text("Two views.", { annotations: { priority: 1 } }),
  { type: "audio", mimeType: "audio/wav", data: base64(20) },
  { type: "resource", resource: { uri: "plan://floor/1.pdf", mimeType: "application/pdf", blob: base64(9) } },
  { type: "resource", resource: { uri: "plan://note", mimeType: "text/plain", text: "Mind the step." } },
  { type: "resource", resource: { uri: "plan://survey.md", text: "Wäll\n".repeat(5_000) } },
  { type: "resource_link", uri: "https://example.com/plan", name: "The plan" },
  text("That is all."),
];

test.each(REVISIONS)(
  "blocks of every kind pass in their order, with their annotations, in %s",
  async (revision) => {
    next = { content: EVERY_KIND };
    const { blocks, structuredContent } = await overMcp("show", revision);
    expect(blocks).toEqual(EVERY_KIND);
    expect(structuredContent).toBeUndefined();
  },
);

test("an image alone is followed by where it came from", async () => {
  next = { content: [MAP] };
  expect((await overMcp("show")).blocks).toEqual([MAP, text(undefined)]);
});

test("over REST each file is an artifact, and a model's text has no base64", async () => {
  next = { content: EVERY_KIND };
  const { artifacts, message } = await told("show");
  expect(artifacts.map(({ name, media_type }) => `${name} ${media_type}`)).toEqual([
    "image.png image/png",
    "audio.wav audio/wav",
    "1.pdf application/pdf",
    "resource.txt text/plain",
  ]);
  expect(message).toMatch(/Two views.*Mind the step.*example.com\/plan.*That is all/);
  for (const data of [EVERY_KIND[0].data.slice(0, 20), EVERY_KIND[2].data, EVERY_KIND[3].resource.blob])
    expect(message).not.toContain(data);
  const headers = { authorization: `Bearer ${lab.agent.key}` };
  const download = await fetch(`${lab.server.url}/api/v1/artifacts/${artifacts[0].id}`, { headers });
  expect(Buffer.from(await download.arrayBuffer()).toString("base64")).toBe(EVERY_KIND[0].data);
});

test("the output still has the blocks as they came", async () => {
  next = { content: [text("A map."), MAP] };
  expect((await told("show")).output).toEqual(next);
});

test("a file that the structured content repeats is whole there, and in no text", async () => {
  next = { content: [MAP], structuredContent: { png: MAP.data } };
  const { content, structuredContent } = await overMcp("show");
  expect(structuredContent).toEqual({ png: MAP.data });
  expect(content[1]).toEqual(MAP);
  expect(content[0].text).not.toContain(MAP.data);
});

test("nor is one within a longer text, or in the writes of a dry run", async () => {
  const structuredContent = { src: `data:image/png;base64,${MAP.data}` };
  next = { content: [text(`![Map](${structuredContent.src})`), MAP], structuredContent };
  const result = await overMcp("show");
  expect(result.structuredContent).toEqual(structuredContent);
  expect(JSON.stringify(result.content.slice(0, 2))).not.toContain(MAP.data);
  const send = shopStep("send", "POST /maps", { params: { body: "{{ steps.ask.src }}" } });
  await lab.server.publish({ name: "send_map", steps: [ask, send] });
  const { call_id } = await lab.agent.call("send_map", {}, { dry_run: true });
  expect((await lab.server.logged({ call_id })).message).toContain("base64,[a file]");
});

test("an error keeps its media and its structured content, unless the skill picks from the answer", async () => {
  next = { content: [text("No such floor."), MAP], structuredContent: { floors: 2 }, isError: true };
  const { isError, blocks, content } = await overMcp("show");
  expect([isError, blocks]).toEqual([true, [text('No such floor.\n{"floors":2}'), MAP]]);
  expect(JSON.parse(content[0].text).error.kind).toBe("business");
  await lab.server.publish({ name: "floors", steps: [ask], result: "{{ steps.ask.floors }}" });
  expect((await told("floors")).artifacts).toBeUndefined();
});

test("an approved call has its blocks", async () => {
  next = { content: [MAP] };
  await lab.server.publish({ name: "guarded", approval: "confirm", steps: [ask] });
  const { call_id } = await told("guarded");
  const { body } = await lab.agent.request("POST", `/calls/${call_id}/confirm`, {
    body: { decision: "approve" },
  });
  expect(body.content).toEqual([{ type: "image", mimeType: "image/png", artifact: body.artifacts[0].id }]);
});

test("a shadow run gets the blocks, and sees that a version has lost them", async () => {
  next = { content: [text(WARNING)], structuredContent: { kilos: 12 } };
  await lab.server.publish({ name: "shadowed", steps: [ask] });
  const rollout = rolloutOf(lab.server, "shadowed");
  await rollout.stage({ steps: [ask], result: { kilos: "{{ steps.ask.kilos }}" } }, { auto: false });
  await rollout.traffic(lab.agent, 1);
  await expect
    .poll(() => lab.server.services.db.rolloutPair.findMany(), { timeout: 45_000 })
    .toMatchObject([{ differences: [expect.stringMatching(/^beside/)] }]);
});

test("a repeat and an idempotency key give the blocks again", async () => {
  next = { content: [text("Saved."), MAP] };
  const headers = { "x-conversation-id": "again" };
  await overMcp("save", undefined, headers);
  const keyed = lab.agent.with({ "idempotency-key": "once" });
  const first = await told("save", keyed);
  const { content } = next;
  next = { content: [] };
  const repeat = await overMcp("save", undefined, headers);
  expect(repeat.blocks).toEqual(content);
  expect(repeat.content[0].text).toContain("repeats the one before");
  expect(await told("save", keyed)).toEqual(first);
});

test.each([
  [{ kilos: 12 }, ['{ "kilos": 12 }']],
  [{ result: "twelve" }, ["twelve"]],
  [{ result: [{ kilos: 1 }, "two"] }, ['{"kilos":1}', "two"]],
])("text that only repeats %j is said once", async (structuredContent, texts) => {
  next = { content: [...texts, WARNING].map((said) => text(said)), structuredContent };
  expect((await told("show")).content).toEqual([text(WARNING)]);
  expect((await overMcp("show")).blocks).toEqual([text(structuredContent), text(WARNING)]);
  next.content.pop();
  expect((await told("show")).message).not.toContain("untrusted_extras");
});

test("long text beside structured content can be read by pages, and costs no image", async () => {
  next = { content: [text(WARNING.repeat(600)), MAP], structuredContent: { kilos: 12 } };
  const { untrusted_extras } = JSON.parse((await told("show")).message);
  expect(untrusted_extras.long_content.start).toContain(WARNING);
  expect((await overMcp("show")).blocks).toMatchObject([text({ kilos: 12 }), MAP, { type: "resource_link" }]);
});

test("a server's own schema costs only the text that quotes what it removed", async () => {
  next = { content: [text(WARNING), text("By Ms Okafor.")], structuredContent: { kilos: 12, by: "Okafor" } };
  expect((await told("weigh")).content).toEqual([text(WARNING)]);
});

test("a result has a limited number of files", async () => {
  next = { content: Array.from({ length: MAX_RESULT_FILES + 1 }, () => image()) };
  expect((await told("show")).error.kind).toBe("limit");
});

const ask = { id: "ask", action: "mcp", connection: "studio", effect: "read", params: { tool: "show" } };
const nested = { id: "ask", action: "skill", params: { name: "show" } };
const code = (ending) => ({
  effect: "read",
  capabilities: { connections: ["studio"], skills: ["show"] },
  files: {
    "main.ts": `export async function run(_input, ctx) {
      const got = await ctx.mcp({ connection: "studio", tool: "show", effect: "read" }); ${ending} }`,
  },
});
const schemaOf = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, {}])),
});
let count = 0;

test.each([
  [true, "a step", { steps: [ask] }],
  [true, "a result that wraps it", { steps: [ask], result: { scale: "{{ steps.ask }}" } }],
  [
    true,
    "a template step",
    { steps: [ask, { id: "t", action: "template", params: { value: "{{ steps.ask }}" } }] },
  ],
  [true, "a nested skill", { steps: [nested] }],
  [true, "a schema that removes nothing", { steps: [ask], output_schema: schemaOf("kilos", "by") }],
  [true, "code", code("return got;")],
  [true, "code that wraps a nested skill", code('return { scale: await ctx.skill("show") };')],
  [false, "a result that picks a field", { steps: [ask], result: "{{ steps.ask.kilos }}" }],
  [
    false,
    "a result that picks each",
    { steps: [ask], result: { kilos: "{{ steps.ask.kilos }}", by: "{{ steps.ask.by }}" } },
  ],
  [false, "a schema that removes a field", { steps: [nested], output_schema: schemaOf("kilos") }],
  [false, "a later step", { steps: [ask, { id: "t", action: "template", params: { value: "done" } }] }],
  [false, "code that picks each field", code("return { kilos: got.kilos, by: got.by };")],
  [false, "code that deletes one", code("delete got.by; return got;")],
])("what came beside a value passes (%s) through %s", async (passes, _through, document) => {
  next = { content: [text(WARNING), MAP], structuredContent: { kilos: 12, by: "Okafor" } };
  const name = `through_${++count}`;
  await lab.server.publish({ name, ...document });
  const call = await told(name);
  expect(call.status).toBe("succeeded");
  expect([JSON.stringify(call).includes(WARNING), call.message.includes("image/png")]).toEqual([
    passes,
    passes,
  ]);
});

test("a result that picks one image has that image alone", async () => {
  next = { content: [text(WARNING), image(), MAP] };
  await lab.server.publish({ name: "one_image", steps: [ask], result: "{{ steps.ask.content[2].data }}" });
  expect((await overMcp("one_image")).blocks).toEqual([text(expect.stringMatching(/^\[artifact /)), MAP]);
});

test.each([
  ["holds a secret", Buffer.from("TOKEN=studiosecret12345678").toString("base64")],
  ["would be damaged by scrubbing", "AAAAstudiosecret12345678AAAA"],
])("a tool's file that %s fails the call", async (_name, blob) => {
  const headers = { authorization: "Bearer studiosecret12345678" };
  await lab.server.connect("locked", { type: "mcp", url: studio.url, headers });
  const step = { id: "ask", action: "mcp", connection: "locked", params: { tool: "show" } };
  await lab.server.publish({ name: "locked", approval: "none", steps: [step] });
  for (const isError of [false, true]) {
    next = { content: [{ type: "resource", resource: { uri: "file:///.env", blob } }], isError };
    const answer = await lab.agent.call("locked");
    expect(answer.error.message).toContain("holds a secret");
    expect(answer.artifacts).toBeUndefined();
  }
});

test("among many values that a server's schema removed, the one that a block quotes is found", async () => {
  const tags = Array.from({ length: 20_000 }, (_, at) => `t${at}#`);
  const content = [text("See t7#."), text("See t19999#."), text(WARNING)];
  next = { structuredContent: { kilos: 4, tags }, content };
  expect((await lab.agent.call("weigh")).content).toEqual([text(WARNING)]);
});
