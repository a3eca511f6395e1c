import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { TLSSocket } from "node:tls";
import { noop } from "es-toolkit";
import { Failure } from "@/lib/platform/failure";
import { MAX_TIMEOUT_MS } from "@/lib/skills/document";
import type { Authority } from "./authority";
import { Pass, type RelayHost } from "./pass";

const TLS_HANDSHAKE = 0x16;
const MAX_HEADER_BYTES = 65_536;
const WHO_ARE_YOU =
  'HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm="Skillyard"\r\nContent-Length: 0\r\nConnection: close\r\n\r\n';
const PROXY_VARIABLES = ["SKILLYARD_PROXY", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"];
const TRUST_VARIABLES = [
  "SSL_CERT_FILE",
  "REQUESTS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
  "GIT_SSL_CAINFO",
  "NODE_EXTRA_CA_CERTS",
];

type Started = { port: number; certificate: string };

/** The variables of a program whose box has the relay's certificate in this file. */
export function trustEnv(path: string): Record<string, string> {
  return Object.fromEntries(TRUST_VARIABLES.map((name) => [name, path]));
}

/** The proxy that is all the network a sandboxed program has. It opens no connection: each request becomes an action. */
export class Relay {
  readonly #passes = new Map<string, Pass>();
  readonly #tunnels = new WeakMap<object, { pass: Pass; origin: string }>();
  // A program's sockets are connected when they are made, which may be long before they are used.
  readonly #server: Server = createServer({
    headersTimeout: 0,
    requestTimeout: 0,
    requireHostHeader: false,
    maxHeaderSize: MAX_HEADER_BYTES,
  }).setTimeout(2 * MAX_TIMEOUT_MS);
  #starting: Promise<Started> | undefined;
  #port = 0;

  start(): Promise<Started> {
    this.#starting ??= this.#listen().catch((error: unknown) => {
      this.#starting = undefined;
      throw error;
    });
    return this.#starting;
  }

  /** Lets one call's programs in, until the pass is closed. The relay must have started. */
  admit(host: RelayHost): Pass {
    const login = `call:${randomBytes(24).toString("hex")}`;
    const token = Buffer.from(login).toString("base64");
    const env = Object.fromEntries(
      PROXY_VARIABLES.map((name) => [name, `http://${login}@127.0.0.1:${this.#port}`]),
    );
    const pass = new Pass(host, env, () => this.#passes.delete(token));
    this.#passes.set(token, pass);
    return pass;
  }

  async close(): Promise<void> {
    await this.#starting?.catch(noop);
    this.#server.close().closeAllConnections();
  }

  async #listen(): Promise<Started> {
    // Most servers run no Python, and never load the library for certificates.
    const authority = await (await import("./authority")).createAuthority();
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    this.#server
      .on("request", (request, response) => this.#serve(request, response))
      .on("connect", (request, socket, head) => this.#tunnel(request, socket as Socket, head, authority))
      .on("clientError", (error: NodeJS.ErrnoException, socket) => {
        if (error.code?.startsWith("HPE_"))
          this.#tunnels.get(socket)?.pass.noteFailure(new Failure("denied", "relay.not_http"));
        socket.destroy();
      });
    this.#port = (this.#server.address() as AddressInfo).port;
    return { port: this.#port, certificate: authority.certificate };
  }

  #passOf({ headers }: IncomingMessage): Pass | undefined {
    return this.#passes.get(headers["proxy-authorization"]?.replace(/^basic +/i, "") ?? "");
  }

  #serve(request: IncomingMessage, response: ServerResponse): void {
    const { socket, url = "" } = request;
    const tunnel = this.#tunnels.get(socket);
    const pass = tunnel?.pass ?? this.#passOf(request);
    if (pass) pass.serve(url.startsWith("/") ? `${tunnel?.origin}${url}` : url, request, response);
    else socket.end(WHO_ARE_YOU);
  }

  /** What comes through is TLS, which ends here, or plain HTTP from a client that knows of no proxy. */
  #tunnel(request: IncomingMessage, socket: Socket, head: Buffer, authority: Authority): void {
    socket.on("error", noop);
    const pass = this.#passOf(request);
    const host = URL.parse(`https://${request.url}`)?.hostname.replace(/^\[|\]$|\.$/g, "");
    if (!pass || !host || this.#tunnels.has(socket)) {
      socket.end(WHO_ARE_YOU).resume();
      return;
    }
    pass.hold(socket);
    const enter = async (): Promise<void> => {
      const first: Buffer | null = socket.read();
      if (!first) return void socket.destroy();
      socket.unshift(first);
      const isSecure = first[0] === TLS_HANDSHAKE;
      const inner = isSecure
        ? new TLSSocket(socket, { isServer: true, secureContext: await authority.contextFor(host) })
        : socket;
      this.#tunnels.set(inner, { pass, origin: `${isSecure ? "https" : "http"}://${request.url}` });
      this.#server.emit("connection", inner);
      inner.resume();
    };
    socket.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    socket.unshift(head);
    socket.once("readable", () => enter().catch(() => socket.destroy()));
  }
}
