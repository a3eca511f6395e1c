import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export type Received = { method: string; url: string; headers: IncomingHttpHeaders; body: string };

/** Returns the JSON to answer with, or undefined once it has used `response` itself. */
export type Handler = (request: Received, response: ServerResponse) => unknown;

/** An HTTP server on loopback that keeps what it receives. By default it echoes each request. */
export async function startUpstream(handle: Handler = (request) => request) {
  const received: Received[] = [];
  const bodies = new WeakMap<Received, Buffer>();
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const bytes = await buffer(incoming);
    const request = { method, url, headers, body: bytes.toString() };
    bodies.set(request, bytes);
    received.push(request);
    const answer = await handle(request, response);
    if (answer === undefined) return;
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received,
    bytesOf: (request: Received) => bodies.get(request),
    to: (prefix: string) => received.filter(({ url }) => url.startsWith(prefix)),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

export type Upstream = Awaited<ReturnType<typeof startUpstream>>;
