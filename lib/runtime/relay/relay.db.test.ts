import { request } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BREAKER_THRESHOLD } from "@/lib/connectors/breaker";
import { pythonSkill } from "@/test/python-skill";
import { rolloutOf } from "@/test/rollouts";
import { SHOP_SECRET, skillLab } from "@/test/skill-lab";

const ALL_BYTES = Buffer.from([...Array(256).keys()]);
const JSON_TYPE = { "content-type": "application/json" };
const ANSWERS = {
  "/missing": [404, JSON_TYPE, '{"why": "gone"}'],
  "/down": [503, { "retry-after": "7" }, "later"],
  "/nowhere": [302, {}, ""],
  "/moved": [301, { location: "/exact" }, ""],
  "/exact": [200, JSON_TYPE, '{ "n": 12345678901234567890123, "f": 1.0 }'],
  "/broken": [200, JSON_TYPE, '{"a":'],
  "/latin": [200, { "content-type": "text/plain; charset=iso-8859-1" }, Buffer.from("café", "latin1")],
  "/image": [200, { "content-type": "image/png" }, ALL_BYTES],
  "/packed": [200, { "content-encoding": "gzip" }, gzipSync("plain")],
  "/escaped": [
    401,
    { ...JSON_TYPE, "x-key": SHOP_SECRET, "set-cookie": "s=1" },
    `["\\u0073${SHOP_SECRET.slice(1)}"]`,
  ],
  "/leak": [200, { "content-type": "image/png" }, Buffer.concat([ALL_BYTES, Buffer.from(SHOP_SECRET)])],
};

const lab = skillLab(async ({ url }, response) => {
  if (url === "/hang") return undefined;
  if (url === "/slow") await new Promise((resolve) => setTimeout(resolve, 400));
  if (!ANSWERS[url]) return { id: 7 };
  const [status, headers, body] = ANSWERS[url];
  response.writeHead(status, headers).end(body);
});

const FIELDS = { approval: "none", capabilities: { connections: ["shop"] } };
let count = 0;

/** `body` is that of `run`. */
const skillOf = (body, more = {}) =>
  pythonSkill(
    `relayed_${++count}`,
    `
    import http.client, json, os, socket, ssl
    from urllib.error import HTTPError
    from urllib.request import Request, urlopen
    shop = "${lab.upstream.url}"
    def ask(path, data=None, headers={}, method=None, **more):
        try:
            return urlopen(Request(path if "//" in path else shop + path, data, headers, method=method), **more)
        except HTTPError as error:
            return error
    def run(params, context):${body.replaceAll("\n", "\n    ")}`,
    { ...FIELDS, ...more },
  );

async function run(body, more = {}, options = {}) {
  const skill = skillOf(body, more);
  await lab.server.publish(skill);
  return lab.agent.call(skill.name, {}, options);
}

test("code gets the status, headers and bytes that the service sent, and leaves no artifact", async () => {
  const paths = ["/missing", "/down", "/nowhere", "/exact", "/broken", "/latin", "/image"];
  const { output, error } = await run(`
    moved = ask("/moved")
    return {
        "all": [[(answer := ask(path)).status, answer.read().hex()] for path in ${JSON.stringify(paths)}],
        "rest": [ask("/down").headers["Retry-After"], moved.url, ask("/packed").read().decode()],
    }`);
  expect(error).toBeUndefined();
  expect(output.all).toEqual(
    paths.map((path) => [ANSWERS[path][0], Buffer.from(ANSWERS[path][2]).toString("hex")]),
  );
  expect(output.rest).toEqual(["7", `${lab.upstream.url}/exact`, "plain"]);
  expect(await lab.server.services.db.artifact.count()).toBe(0);
});

test("a request arrives as it was written, with the connection's secret and without the relay's", async () => {
  await run(`
    ask("/a?x=1&y=%E9+z&x=2&flag", b'{"f": 1.0}', {"Content-Type": "application/json", "Authorization": "mine"})
    ask("/b", iter([bytes(range(128)), bytes(range(128, 256))]), {"Content-Type": "image/png"}, "PUT")`);
  const [first, second] = lab.upstream.received;
  expect(first).toMatchObject({ url: "/a?x=1&y=%E9+z&x=2&flag", body: '{"f": 1.0}' });
  expect(first.headers.authorization).toBe(`Bearer ${SHOP_SECRET}`);
  expect(first.headers["proxy-authorization"]).toBeUndefined();
  expect([second.method, lab.upstream.bytesOf(second)]).toEqual(["PUT", ALL_BYTES]);
});

test("code never sees the secret", async () => {
  const { output } = await run(`
    answer = ask("/escaped")
    return [json.load(answer), answer.headers["x-key"], answer.headers["set-cookie"], dict(os.environ)]`);
  expect(output[0]).toEqual([output[1]]);
  expect(output[2]).toBeNull();
  expect(JSON.stringify(output)).not.toContain(SHOP_SECRET);
  expect((await run(`\n    ask("/leak")`)).error.code).toBe("connection.secret_in_file");
});

test("the longest base address has a request, by whole segments", async () => {
  const base_url = `${lab.upstream.url}/v2/`;
  await lab.server.connect("inner", { type: "http", base_url, headers: { "x-api-key": "inner-key-12345" } });
  const source = `\n    ask("/v2/a"), ask("/v2x"), ask("/v2/../b")`;
  await run(source, { capabilities: { connections: ["shop", "inner"] } });
  expect(lab.upstream.received.map(({ url, headers }) => [url, "x-api-key" in headers])).toEqual([
    ["/v2/a", true],
    ["/v2x", false],
    ["/b", false],
  ]);
  expect((await run(source, { capabilities: { connections: ["inner"] } })).error.code).toBe(
    "http.host_not_allowed",
  );
});

test.each([
  ["an undeclared connection", 'ask("/a")', { capabilities: {} }, "http.host_not_allowed"],
  ["a private address", 'ask("/a")', { capabilities: { network: ["*"] } }, "http.private_address"],
  ["a write by a reader", 'ask("/a", b"x")', { effect: "read" }, "effect.exceeded"],
  ["a delete in a form", 'ask("/a", b"_method=x&_%6Dethod=DELETE")', {}, "effect.exceeded"],
  ["a delete in a header", 'ask("/a", b"x", {"X-HTTP-Method-Override": "DELETE"})', {}, "effect.exceeded"],
  ["too large a body", 'ask("/a", bytes(9_000_000))', {}, "code.sent_too_much"],
])("%s fails the call as it would a step", async (_what, line, more, code) => {
  expect((await run(`\n    ${line}`, more)).error.code).toBe(code);
  expect(lab.upstream.received).toEqual([]);
});

test("a refusal is a connection error that code can handle, and is not blamed for a later status", async () => {
  const handled = `
    try:
        ask("/a", b"x")
    except ConnectionError:
        `;
  expect((await run(`${handled}return "cut"`, { effect: "read" })).output).toBe("cut");
  const later = await run(`${handled}pass\n    urlopen(shop + "/missing")`, { effect: "read" });
  expect(later.error.kind).toBe("internal");
});

test("error statuses open the breaker", async () => {
  await lab.server.connect("frail", { type: "http", base_url: lab.upstream.url });
  const { error } = await run(`\n    while True: ask("/down")`, { capabilities: { connections: ["frail"] } });
  expect(error.code).toBe("breaker.open");
  expect(lab.upstream.received).toHaveLength(BREAKER_THRESHOLD);
});

const MULTIPART =
  '--b1\\r\\nContent-Disposition: form-data; name="n"\\r\\n\\r\\n5\\r\\n--b1\\r\\nContent-Disposition: form-data; name="f"; filename="a.csv"\\r\\nContent-Type: text/csv\\r\\n\\r\\nx,y\\r\\n--b1--\\r\\n';
const WRITES = `
    ask("/json?tag=a&tag=b&n=5", b'{"n": 5}', {"Content-Type": "application/json"})
    ask("/form", b"n=5&s=a+b")
    ask("/parts", b'${MULTIPART}', {"Content-Type": "multipart/form-data; boundary=b1"})`;

test("a dry run sends no write, and shows each as values", async () => {
  const ending = `\n    return {"success": ask("/last", b"", method="PUT").status == 201}`;
  const { status, writes } = await run(WRITES + ending, {}, { dry_run: true });
  expect(status).toBe("succeeded");
  expect(writes.map(({ params }) => params)).toEqual([
    { method: "POST", path: "/json", query: { tag: ["a", "b"], n: "5" }, body: { n: 5 } },
    {
      method: "POST",
      path: "/form",
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: { n: "5", s: "a b" },
    },
    {
      method: "POST",
      path: "/parts",
      headers: { "content-type": "multipart/form-data" },
      body: { n: "5", f: { filename: "a.csv", media_type: "text/csv", text: "x,y" } },
      styles: { "body.f": "file" },
    },
    { method: "PUT", path: "/last" },
  ]);
  expect(lab.upstream.received).toEqual([]);
});

test.each(["TypeScript", "Python"])("a port ties with its original in %s", async (original) => {
  const python = skillOf(
    `${WRITES}\n    return [json.load(ask("/item?n=5"))["id"], ask("/missing").status, ask("/image").status]`,
  );
  const source = `export async function run(input, ctx) {
    const post = (path, body, more) => ctx.http({ method: "post", path, body, ...more });
    const typed = (type) => ({ "Content-Type": type });
    await post("json", { n: 5 }, { query: { tag: ["a", "b"], n: 5 } });
    await post("/form", { n: 5, s: "a b" }, { headers: typed("application/x-www-form-urlencoded") });
    const f = { base64: btoa("x,y"), filename: "a.csv", media_type: "text/csv" };
    await post("/parts", { n: 5, f }, { headers: typed("multipart/form-data"), styles: { "body.f": "file" } });
    const item = await ctx.http({ path: "/item", query: { n: 5 } });
    const missing = await ctx.http({ path: "/missing" }).catch(() => 404);
    return [item.body.id, missing, (await ctx.http({ path: "/image" })).body.artifact ? 200 : 0];
  }`;
  const versions = [python, { ...python, entry: undefined, files: { "main.ts": source } }];
  const [stable, candidate] = original === "Python" ? versions : versions.reverse();
  await lab.server.publish(stable);
  const rollout = rolloutOf(lab.server, python.name);
  await rollout.stage(candidate, { auto: false });
  await rollout.traffic(lab.agent, 1);
  expect(await rollout.until(({ pairs }) => pairs >= 1)).toMatchObject({ ties: 1, differences: [] });
  expect(lab.upstream.received).toHaveLength(6);
});

test("HTTPS passes strict checks with or without proxy variables, and a test's responses answer it", async () => {
  const skill = skillOf(
    `
    strict = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    strict.verify_flags |= ssl.VERIFY_X509_STRICT
    direct = http.client.HTTPSConnection("shop.test", context=strict)
    direct.request("GET", "/b")
    return [json.load(direct.getresponse()), (last := ask("https://shop.test/a", context=strict)).status, last.read().decode()]`,
    {
      capabilities: { network: ["shop.test"] },
      tests: [
        {
          name: "answers",
          responses: { run: [{ body: { n: 1 } }, { status: 409, body: "taken" }] },
          expect: { output: [{ n: 1 }, 409, "taken"] },
        },
      ],
    },
  );
  await expect(lab.server.publish(skill)).resolves.toBeDefined();
});

test("a call's end gives up its reads, waits for its writes, and kills its token", async () => {
  const { output, call_id } = await run(`
    for path, data in [("/hang", None), ("/slow", b"x")]:
        try:
            ask(path, data, timeout=0.15)
        except OSError:
            pass
    return os.environ["http_proxy"]`);
  const { trace } = await lab.server.logged({ call_id });
  expect(trace.steps[0].children.map(({ status }) => status)).toEqual(["failed", "succeeded"]);
  const { port, username, password } = new URL(output);
  const headers = { "proxy-authorization": `Basic ${btoa(`${username}:${password}`)}` };
  const late = await new Promise((resolve) =>
    request({ host: "127.0.0.1", port, path: `${lab.upstream.url}/late`, headers }, resolve).end(),
  );
  expect(late.statusCode).toBe(407);
});
