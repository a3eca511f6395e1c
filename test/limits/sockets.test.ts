import { once } from "node:events";
import { connect } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "@/lib/cli/listen";
import { text } from "./sizes";

async function open() {
  const listener = await listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => listener.drain());
  listener.serve((request, response) => request.resume().on("end", () => response.end()));
  return listener;
}

/** All that the server says before it hangs up. */
function send({ port }, bytes) {
  const socket = connect(port, "127.0.0.1");
  socket.write(bytes);
  return readAll(socket);
}

const START = "POST / HTTP/1.1\r\nHost: a\r\n";

test.each([
  ["headersTimeout", 30_000, START, 408],
  ["requestTimeout", 300_000, `${START}Content-Length: 1\r\n\r\n`, 408],
  ["keepAliveTimeout", 65_000, `${START}\r\n`, 200],
])("a silent client is cut off at %s, which is %i ms", async (timeout, ms, bytes, status) => {
  const listener = await open();
  const { server } = listener;
  expect(server[timeout]).toBe(ms);
  // Shortened for the test. Node starts its checks again on this event.
  Object.assign(server, { [timeout]: 50, connectionsCheckingInterval: 20 }).emit("listening");
  if (timeout === "requestTimeout") server.headersTimeout = 50;
  expect(await send(listener, bytes)).toContain(`HTTP/1.1 ${status}`);
});

test("headers stop at 64 KB", async () => {
  expect(await send(await open(), `${START}A: ${text(65_537)}\r\n\r\n`)).toContain("HTTP/1.1 431");
});

test("past maxConnections, a new socket is closed", async () => {
  const listener = await open();
  expect(listener.server.maxConnections).toBe(20_000);
  listener.server.maxConnections = 1;
  const first = connect(listener.port, "127.0.0.1");
  onTestFinished(() => first.destroy());
  await once(listener.server, "connection");
  expect(await readAll(connect(listener.port, "127.0.0.1"))).toBe("");
});
