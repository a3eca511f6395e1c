import { randomBytes } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PDFDocument } from "pdf-lib";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { rolloutOf } from "@/test/rollouts";
import { SHOP_SECRET, shopStep, skillLab } from "@/test/skill-lab";

const SCAN = Buffer.concat([Buffer.from([0xff, 0xfe, 0x0d, 0x0a, 0]), randomBytes(301)]);
let served = {};
const lab = skillLab(({ method, url }, response) => {
  if (method === "POST") return { ok: true };
  const { headers = { "content-type": "image/jpeg" }, bytes = SCAN, status = 200 } = served[url] ?? served;
  response.writeHead(status, headers).end(bytes);
});

const get = shopStep("get", "GET /scans/front%20page");
const BODY = "{{ steps.get.body }}";
const typed = (type, more) => ({ "content-type": type, ...more });
let count = 0;

async function run(document, serving = {}, extra = {}) {
  served = serving;
  const name = `bytes_${++count}`;
  await lab.server.publish({ name, approval: "none", ...document });
  return lab.agent.call(name, {}, extra);
}

function fetchScan(serving) {
  served = serving;
  return lab.agent.call("scan");
}

async function download(id, { key } = lab.agent, more = {}) {
  const headers = { authorization: `Bearer ${key}`, ...more };
  const response = await fetch(`${lab.server.url}/api/v1/artifacts/${id}`, { headers });
  return {
    status: response.status,
    headers: response.headers,
    bytes: Buffer.from(await response.arrayBuffer()),
  };
}

const uploaded = () => lab.upstream.bytesOf(lab.upstream.received.at(-1));

beforeAll(() => lab.server.publish({ name: "scan", steps: [get], result: BODY }));

test.each([
  ["front page.jpg", typed("image/jpeg"), SCAN],
  ["front page.pdf", typed("application/pdf;charset=UTF-8"), Buffer.from("%PDF-1.1 all in ASCII")],
  ["front page.bin", {}, Buffer.from([0xff, 0xfe, 0x41, 0x42])],
  ["front page.bin", {}, Buffer.from([1, 2, 3])],
  ["front page.txt", typed("text/plain; charset=iso-8859-1"), SCAN],
  ["front page.json", typed("application/json"), Buffer.from([0x89, 0x50, 0x4e, 0x47])],
  ["front page.csv", typed("text/csv"), Buffer.from("Jyväskylä", "latin1")],
  [
    "报告.zip",
    typed("application/zip", {
      "content-disposition": "attachment; filename*=UTF-8''%E6%8A%A5%E5%91%8A.zip",
    }),
    SCAN,
  ],
  ["é.gif", typed("image/gif", { "content-disposition": 'inline; filename="../up/Ã©.gif"' }), SCAN],
  ["front page.gif", typed("image/gif", { "content-disposition": '";;=' }), SCAN],
])("%s, sent with %j, is an artifact with the same bytes", async (name, headers, bytes) => {
  const { output, artifacts } = await fetchScan({ headers, bytes });
  const media_type = headers["content-type"]?.split(";")[0] ?? "application/octet-stream";
  expect(artifacts).toEqual([{ id: output.artifact, name, media_type, size: bytes.length }]);
  expect(output).toEqual({ artifact: artifacts[0].id, filename: name, media_type });
  expect((await download(output.artifact)).bytes).toEqual(bytes);
});

const latin = (text) => Buffer.from(text, "latin1");

test.each([
  ["text/html", '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1">Åbo', latin],
  ["text/html; charset=utf-8", '<meta charset="iso-8859-1">Åbo', Buffer.from],
  ["text/html", "<p>Åbo \uFFFD", Buffer.from],
  ["application/rss+xml", '<?xml version="1.0" encoding="ISO-8859-1"?><t>Åbo</t>', latin],
  ["application/xml", '<?xml version="1.0"?><meta charset="koi8-r"/>Åbo', Buffer.from],
  ["text/plain", '<meta charset="koi8-r"> goes in the head, Åbo', Buffer.from],
  ["text/csv; charset=koi8-r", "Åbo", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["application/octet-stream", "Åbo", Buffer.from],
])("%s reads as %s", async (type, text, encode) => {
  expect((await fetchScan({ headers: typed(type), bytes: encode(text) })).output).toBe(text);
});

test("JSON that mentions a meta tag is UTF-8, and fails where it is not", async () => {
  const tip = '{"tip":"<meta charset=koi8-r> Åbo"}';
  const headers = typed("application/json");
  expect((await fetchScan({ headers, bytes: Buffer.from(tip) })).output).toEqual(JSON.parse(tip));
  expect((await fetchScan({ headers, bytes: latin(tip) })).error.kind).toBe("upstream");
});

test("compression is undone, and a file that holds the connection's secret is refused", async () => {
  const headers = typed("image/png", { "content-encoding": "gzip" });
  const { output } = await fetchScan({ headers, bytes: gzipSync(SCAN) });
  expect((await download(output.artifact)).bytes).toEqual(SCAN);
  expect((await fetchScan({ headers: { ...headers, "content-encoding": "zstd" } })).status).toBe("failed");
  const { error } = await fetchScan({ bytes: Buffer.concat([SCAN, Buffer.from(SHOP_SECRET)]) });
  expect(error.message).toContain("holds a secret");
});

test("only its own agent and user download it, and never as a page", async () => {
  const { output } = await fetchScan({ headers: typed("text/html"), bytes: latin("<script>Å</script>") });
  const { headers } = await download(output.artifact);
  expect(headers.get("content-type")).toBe("application/octet-stream");
  expect(headers.get("content-disposition")).toMatch(/^attachment/);
  expect((await download(output.artifact, await lab.server.agent("other"))).status).toBe(404);
  expect((await download(output.artifact, lab.agent, { "x-user-id": "kim" })).status).toBe(404);
});

test.each([
  ["image/jpeg", { type: "image", mimeType: "image/jpeg", data: SCAN.toString("base64") }],
  ["audio/ogg", { type: "audio", mimeType: "audio/ogg", data: SCAN.toString("base64") }],
  ["application/zip", { type: "resource", resource: { blob: SCAN.toString("base64") } }],
])("MCP gets %s as a block", async (type, block) => {
  served = { headers: typed(type) };
  const client = await connectMcp(lab.server.url, lab.agent.key, REVISIONS[0]);
  const { content } = await client.callTool({ name: "scan" });
  expect(content).toMatchObject([{ text: expect.stringContaining(type) }, block]);
});

test("a file that the result leaves out is not in the answer", async () => {
  const call = await run({ steps: [get], result: "{{ steps.get.body.filename }}" });
  expect([call.output, call.artifacts]).toEqual(["front page.jpg", undefined]);
});

test("a later step sends it as a body or as a part, and a dry run sends nothing", async () => {
  const post = (params) => ({ steps: [get, shopStep("put", "POST /store", { params })] });
  await run(post({ body: BODY }));
  expect([uploaded(), lab.upstream.received.at(-1).headers["content-type"]]).toEqual([SCAN, "image/jpeg"]);
  await run(post({ body: { page: BODY }, headers: typed("multipart/form-data") }));
  expect(uploaded().includes(SCAN)).toBe(true);
  expect(String(uploaded())).toContain('filename="front page.jpg"\r\nContent-Type: image/jpeg');
  const { writes } = await run(post({ body: BODY }), {}, { dry_run: true });
  expect(writes[0].params.body.filename).toBe("front page.jpg");
  expect(lab.upstream.to("/store")).toHaveLength(2);
});

test("a later call of an imported operation sends it", async () => {
  const file = { type: "string", format: "binary" };
  const post = (operationId, type, schema) => ({
    post: { operationId, requestBody: { required: true, content: { [type]: { schema } } }, responses: {} },
  });
  const paths = {
    "/raw": post("send_raw", "application/octet-stream", file),
    "/form": post("send_form", "multipart/form-data", { type: "object", properties: { page: file } }),
  };
  const body = { openapi: "3.0.3", info: { title: "Shop", version: "1" }, paths };
  await lab.server.admin(
    "POST",
    "/import?filename=shop.json&connection=shop&channel=stable&allowed_agents=*",
    { body },
  );
  const { output } = await fetchScan({});
  for (const [name, input] of [
    ["send_raw", { body: output }],
    ["send_form", { page: output }],
  ]) {
    const { call_id, status } = await lab.agent.call(name, input);
    if (status === "awaiting_approval")
      await lab.agent.request("POST", `/calls/${call_id}/confirm`, { body: { decision: "approve" } });
    expect(lab.upstream.received.at(-1).url).toBe(`/${name.slice(5)}`);
    expect(uploaded().includes(SCAN)).toBe(true);
  }
});

test("code downloads, makes and uploads files", async () => {
  const main = `export async function run(_input, ctx) {
    const { body } = await ctx.http({ connection: "shop", path: "/a" });
    await ctx.http({ connection: "shop", method: "POST", path: "/b", body });
    return [body, await ctx.artifact({ name: "dot.png", base64: "AP8=" })];
  }`;
  const { artifacts } = await run({ files: { "main.ts": main }, capabilities: { connections: ["shop"] } });
  expect(uploaded()).toEqual(SCAN);
  expect(artifacts).toMatchObject([{ name: "a.jpg" }, { name: "dot.png", media_type: "image/png", size: 2 }]);
});

test("a downloaded PDF is read, live and under a test's stand-ins", async () => {
  const pdf = await PDFDocument.create();
  pdf.addPage().drawText("Ferry times");
  const responses = { get: { body: { artifact: "any" } }, read: "Stood in" };
  const document = {
    steps: [get, { id: "read", action: "extract", params: { artifact: BODY } }],
    tests: [{ name: "reads", input: {}, responses, expect: { output: "Stood in" } }],
  };
  const { output } = await run(document, { headers: typed("application/pdf"), bytes: await pdf.save() });
  expect(output).toBe("Ferry times");
});

test("it passes through a folder and an email", async () => {
  const root = await mkdtemp(join(tmpdir(), "bytes-"));
  onTestFinished(() => rm(root, { recursive: true }));
  await writeFile(join(root, "in.jpg"), SCAN);
  await lab.server.connect("disk", { type: "files", root, read_only: false });
  await lab.server.connect("mail", { type: "email", transport: "outbox", from: "desk@example.com" });
  const files = (id, params) => ({ id, action: "files", connection: "disk", params });
  const content = "{{ steps.read.content }}";
  const email = { to: "kim@example.com", subject: "Scan", text: "Here.", attachments: [content] };
  const steps = [
    files("read", { op: "read", path: "in.jpg" }),
    files("write", { op: "write", path: "out.jpg", content }),
    { id: "mail", action: "email", connection: "mail", params: email },
  ];
  const { output } = await run({ steps });
  expect(await readFile(join(root, "out.jpg"))).toEqual(SCAN);
  const attachment = await lab.server.admin("GET", `/outbox/${output.id}/attachments/0`);
  expect(attachment.body.base64).toBe(SCAN.toString("base64"));
});

test("a bytea takes its bytes", async () => {
  await lab.server.connect("db", { type: "sql", embedded: true });
  const params = { query: `SELECT ${BODY}::bytea AS scan` };
  const { output } = await run({ steps: [get, { id: "cast", action: "sql", connection: "db", params }] });
  expect(output.rows).toEqual([{ scan: `\\x${SCAN.toString("hex")}` }]);
});

test("a private call's file and headers are kept from the log", async () => {
  const input_schema = { type: "object", properties: { pin: { type: "string", "x-sensitive": true } } };
  const headers = typed("image/jpeg", { link: "<https://example.com/hush>" });
  const call = await run({ input_schema, steps: [get], result: BODY }, { headers });
  expect(JSON.stringify(await lab.server.logged(call))).not.toMatch(/hush|front page/);
  const [{ id }] = call.artifacts;
  expect((await lab.server.admin("GET", `/calls/${call.call_id}/artifacts/${id}`)).status).toBe(403);
  expect((await download(id)).bytes).toEqual(SCAN);
  expect((await fetchScan({ headers })).output.artifact).not.toBe(id);
});

test.each([
  [SCAN, []],
  [Buffer.concat([SCAN.subarray(0, -1), Buffer.from([~SCAN.at(-1)])]), ["output.artifact"]],
])("a shadow run compares the bytes, %#", async (bytes, differences) => {
  const from = (folder) => ({ steps: [shopStep("get", `GET /${folder}/a.jpg`)], result: BODY });
  await run(from("old"), { "/new/a.jpg": { bytes } });
  const name = `bytes_${count}`;
  const rollout = rolloutOf(lab.server, name);
  const { db } = lab.server.services;
  const stored = await db.artifact.count();
  await rollout.stage(from("new"), { auto: false });
  await rollout.accept("read GET shop /new/a.jpg (added)");
  const pairs = () => db.rolloutPair.findMany({ where: { rollout: { skill: { name } } } });
  await expect.poll(pairs, { timeout: 45_000 }).toMatchObject([{ newPassed: true, differences }]);
  expect(await db.artifact.count()).toBe(stored);
});

const put = (type, body, more) =>
  shopStep("put", "POST /in", { params: { body, ...(type && { headers: typed(type) }), ...more } });
const FEED = Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><town>Malmö</town>', "latin1");

test.each([
  ["XML", put("application/xml", BODY)],
  ["text of no type", put(undefined, BODY)],
  ["a file", put(undefined, BODY, { styles: { body: "file" } })],
  ["a part", put("multipart/form-data", { feed: BODY }, { styles: { "body.feed": "file" } })],
])("a document that declares its encoding is sent on in it, as %s", async (_name, step) => {
  await run({ steps: [get, step] }, { headers: typed("text/xml"), bytes: FEED });
  expect(uploaded().includes(FEED)).toBe(true);
});

test("it is also written to a folder, an email and an artifact in that encoding", async () => {
  const root = await mkdtemp(join(tmpdir(), "bytes-"));
  onTestFinished(() => rm(root, { recursive: true }));
  await lab.server.connect("feeds", { type: "files", root, read_only: false });
  await lab.server.connect("post", { type: "email", transport: "outbox", from: "desk@example.com" });
  const main = `export async function run(_input, ctx) {
    const { body: content } = await ctx.http({ connection: "shop", path: "/feed" });
    await ctx.files({ connection: "feeds", op: "write", path: "feed.xml", content });
    const attachments = [{ filename: "feed.xml", content }];
    const mail = await ctx.email({ connection: "post", to: "kim@example.com", subject: "Feed", text: "Here.", attachments });
    return { mail: mail.id, file: (await ctx.artifact({ name: "feed.xml", content, media_type: "text/xml" })).id };
  }`;
  const capabilities = { connections: ["shop", "feeds", "post"], files: "write" };
  const { output } = await run(
    { capabilities, files: { "main.ts": main } },
    { headers: typed("text/xml"), bytes: FEED },
  );
  expect(await readFile(join(root, "feed.xml"))).toEqual(FEED);
  expect((await download(output.file)).bytes).toEqual(FEED);
  const attachment = await lab.server.admin("GET", `/outbox/${output.mail}/attachments/0`);
  expect(attachment.body.base64).toBe(FEED.toString("base64"));
});

test.each([
  ["Shift_JIS", "東京", "938c8b9e"],
  ["utf-16", "é", "fffee900"],
  ["ibm437", "ok", "6f6b"],
])("text is sent in the charset %s that its step names", async (charset, text, hex) => {
  await run({ steps: [put(`text/csv; charset=${charset}`, text)] });
  expect(uploaded().toString("hex")).toBe(hex);
});

test("text that its charset cannot hold is not sent", async () => {
  const { error } = await run({ steps: [put("text/csv; charset=iso-8859-1", "東京")] });
  expect(error).toMatchObject({ kind: "business", message: expect.stringContaining("iso-8859-1") });
  expect(lab.upstream.received).toEqual([]);
});

test.each([
  ["multipart/related; boundary=MiXed", SCAN, "multipart/related; boundary=MiXed"],
  ["application/vnd.ms-excel;charset=ISO-8859-1", FEED, "application/vnd.ms-excel; charset=ISO-8859-1"],
  ["application/octet-stream;charset=ISO-8859-1", SCAN, "application/octet-stream"],
])("a file of type %s keeps the parameters that it needs", async (type, bytes, kept) => {
  const headers = typed(type, { "content-disposition": "attachment" });
  await run({ steps: [get, put(undefined, BODY)] }, { headers, bytes });
  expect(lab.upstream.received.at(-1).headers["content-type"]).toBe(kept);
});

test("UTF-8 in a Location is read as that, in a result and in a redirect", async () => {
  const headers = { location: Buffer.from("/orte/Köln").toString("latin1") };
  const bytes = Buffer.alloc(0);
  expect((await fetchScan({ status: 201, headers, bytes })).headers).toEqual({ location: "/orte/Köln" });
  await fetchScan({ "/scans/front%20page": { status: 307, headers, bytes } });
  expect(lab.upstream.received.at(-1).url).toBe("/orte/K%C3%B6ln");
});
