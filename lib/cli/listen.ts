import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIPv6, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@/lib/platform/config";
import { codeOf, StartupError } from "@/lib/platform/startup-error";

export type Listener = {
  server: Server;
  port: number;
  url: string;
  /** Until this is called, requests get a 503 that asks them to try again. */
  serve(handle: RequestListener): void;
  /** Takes no more connections, and resolves once the requests under way are answered, and `isWorking` is false. */
  drain(isWorking?: () => boolean): Promise<void>;
};

/** As long as a skill may run by default. */
const DRAIN_PATIENCE_MS = 30_000;

export const MAX_HEADER_BYTES = 65_536;
export const MAX_CONNECTIONS = 20_000;

export const TIMEOUTS = {
  // Longer than the 60 seconds for which load balancers keep an idle connection, or they would reuse a closed one.
  keepAliveTimeout: 65_000,
  headersTimeout: 30_000,
  requestTimeout: 300_000,
};

const stillStarting: RequestListener = (_request, response) => {
  response.writeHead(503, { "content-type": "application/problem+json", "retry-after": "1", refresh: "1" });
  response.end(JSON.stringify({ title: "Starting", status: 503, detail: "Try again in a moment." }));
};

export async function listen({ host, port }: Config): Promise<Listener> {
  const sockets = new Set<Socket>();
  let handle = stillStarting;
  let underWay = 0;
  let draining = false;

  function answered(): void {
    underWay -= 1;
  }

  const server = createServer({ ...TIMEOUTS, maxHeaderSize: MAX_HEADER_BYTES }, (request, response) => {
    underWay += 1;
    response.on("close", answered);
    if (draining) response.setHeader("connection", "close");
    handle(request, response);
  });
  server.maxConnections = MAX_CONNECTIONS;
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });

  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new StartupError(whyNotListening(codeOf(error), host, port));
  }

  const bound = (server.address() as AddressInfo).port;
  return {
    server,
    port: bound,
    url: `http://${reachableHost(host)}:${bound}`,
    serve(next: RequestListener): void {
      handle = next;
    },
    async drain(isWorking = (): boolean => false): Promise<void> {
      draining = true;
      server.close();
      const deadline = performance.now() + DRAIN_PATIENCE_MS;
      while ((underWay > 0 || isWorking()) && performance.now() < deadline) await sleep(20);
      for (const socket of sockets) socket.destroy();
    },
  };
}

function reachableHost(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "127.0.0.1";
  return isIPv6(host) ? `[${host}]` : host;
}

function whyNotListening(code: string | undefined, host: string, port: number): string {
  if (code === "EADDRINUSE") {
    return `Port ${port} on ${host} is already in use. Stop the program that has it, or set PORT to another.`;
  }
  if (code === "EACCES") return `This user may not listen on port ${port}. Set PORT to 1024 or above.`;
  return `Cannot listen on ${host} (${code}). Set HOST to one of this machine's addresses, such as 127.0.0.1.`;
}
