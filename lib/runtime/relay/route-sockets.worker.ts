/** Loaded ahead of a Node script. Whichever client or agent makes a connection, it becomes a tunnel through the relay. */
import { readSync, writeSync } from "node:fs";
import { isIPv6, Socket } from "node:net";

type Address = { host?: string; port?: number | string; path?: string };

const relay = new URL(process.env.SKILLYARD_PROXY ?? "");
const login = Buffer.from(`${relay.username}:${relay.password}`).toString("base64");
const pause = new Int32Array(new SharedArrayBuffer(4));

/** It waits in place, since the socket's owner starts to use it as soon as this returns. */
function openTunnel(descriptor: number, target: string): void {
  writeSync(descriptor, `CONNECT ${target} HTTP/1.1\r\nProxy-Authorization: Basic ${login}\r\n\r\n`);
  const buffer = Buffer.alloc(1_024);
  let answer = "";
  while (!answer.endsWith("\r\n\r\n")) {
    try {
      const length = readSync(descriptor, buffer);
      if (length === 0) break;
      answer += buffer.toString("latin1", 0, length);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(pause, 0, 0, 1);
    }
  }
  if (!answer.startsWith("HTTP/1.1 200")) throw new Error(`Skillyard made no connection to ${target}.`);
}

const connect = Socket.prototype.connect as (this: Socket, ...given: unknown[]) => Socket;

Socket.prototype.connect = function (this: Socket, ...given: unknown[]): Socket {
  // Node's own callers pass their arguments as one list.
  const args = given.flat();
  const [first, second] = args;
  const { host, port, path } = (
    typeof first === "object" ? first : { port: first, host: typeof second === "string" ? second : undefined }
  ) as Address;
  if (path || (host === relay.hostname && String(port) === relay.port)) return connect.apply(this, given);
  this.prependOnceListener("connect", () => {
    try {
      const { fd } = (this as unknown as { _handle: { fd: number } })._handle;
      openTunnel(fd, `${host && isIPv6(host) ? `[${host}]` : host || "localhost"}:${port}`);
    } catch (error) {
      this.destroy(error as Error);
    }
  });
  const onConnect = args.find((each) => typeof each === "function");
  return connect.call(this, { host: relay.hostname, port: Number(relay.port) }, onConnect);
};
