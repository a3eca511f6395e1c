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
