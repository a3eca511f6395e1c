import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { Agent } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { startUpstream } from "@/test/upstream";
import { exchange } from "./exchange";

async function get(path, handle) {
  const upstream = await startUpstream(handle);
  const dispatcher = new Agent();
  onTestFinished(() => dispatcher.close().then(upstream.close));
  const request = { method: "GET", url: new URL(upstream.url + path), headers: {} };
  return exchange(request, {
    dispatcher,
    signal: new AbortController().signal,
    label: "It",
    checkRedirect: () => {},
  });
}

test("the answer says where its redirects led", async () => {
  const { url } = await get("/old", (request, response) =>
    request.url === "/old" ? void response.writeHead(301, { location: "/new/?a=1" }).end() : {},
  );
  expect(url).toMatch(/\/new\/\?a=1$/);
});

test.each([
  ["gbk", Buffer.from([0xb3, 0xc9, 0xb6, 0xbc])],
  ["binary", Buffer.from("成都")],
])("reads a body whose charset is %s", async (charset, bytes) => {
  const { body } = await get("/", (_request, response) => {
    response.setHeader("content-type", `text/plain; charset=${charset}`).end(bytes);
  });
  expect(body).toBe("成都");
});

const answering = (headers, bytes) =>
  get("/", (_request, response) => void response.writeHead(200, headers).end(bytes));

test.each(["Application/JSON", "json; charset=utf-8"])(
  "reads JSON whose type is written %s",
  async (type) => {
    expect((await answering({ "content-type": type }, '{"a":1}')).body).toEqual({ a: 1 });
  },
);

test.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
])("reads a body packed with %s, up to the usual size", async (encoding, pack) => {
  const headers = { "content-type": "application/json", "content-encoding": encoding };
  expect((await answering(headers, pack('{"a":1}'))).body).toEqual({ a: 1 });
  expect((await answering(headers, "")).body).toBeNull();
  await expect(answering(headers, pack(Buffer.alloc(10_000_001)))).rejects.toMatchObject({ kind: "limit" });
});
