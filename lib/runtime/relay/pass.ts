import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Reply } from "@/lib/connectors/http/verbatim";
import type { ConnectorServices } from "@/lib/connectors/services";
import { Failure, toFailure } from "@/lib/platform/failure";
import type { Outbox } from "@/lib/runtime/sandbox/thread/outbox";
import type { CodeCall } from "@/lib/runtime/steps/code-call";
import { carry } from "@/lib/runtime/value-limits";
import { describeRequest, headersToSend } from "./describe-request";
import { sendReply } from "./send-reply";

/** The call that a pass is for. `outbox` counts its requests, with those that it makes through its context. */
export type RelayHost = {
  frame: { carried: number; services: ConnectorServices };
  call: CodeCall;
  connections: string[];
  outbox: Outbox;
};

const GIVEN_UP = new Failure("cancelled", "relay.given_up");

/** Code that only checks the status goes on to its next write, and code that reads the body stops there. */
const HELD_BACK: Reply = { status: 200, headers: { "skillyard-held-back": "true" }, bytes: Buffer.alloc(0) };

/** One call's use of the relay. */
export class Pass {
  /** The proxy variables of the call's programs. */
  readonly env: Record<string, string>;
  /** Why the last request that got no answer got none. */
  failure: Failure | undefined;
  /** A write was not sent, and the code was told that it went well. */
  hasHeldBack = false;
  readonly #host: RelayHost;
  readonly #onClose: () => void;
  readonly #sockets = new Set<Socket>();
  readonly #underWay = new Set<Promise<void>>();
  #isClosed = false;

  constructor(host: RelayHost, env: Record<string, string>, onClose: () => void) {
    this.#host = host;
    this.env = env;
    this.#onClose = onClose;
  }

  hold(socket: Socket): void {
    if (this.#isClosed) socket.destroy();
    else this.#sockets.add(socket.once("close", () => this.#sockets.delete(socket)));
  }

  noteFailure(failure: Failure): void {
    if (!this.#isClosed && failure.code !== GIVEN_UP.code) this.failure = failure;
  }

  /** With no answer from the service the connection is cut, since any status would pass for the service's own. */
  serve(address: string, request: IncomingMessage, response: ServerResponse): void {
    const { socket } = request;
    this.hold(socket);
    const serving = this.#ask(address, request, socket)
      .then((reply) => sendReply(reply, response))
      .catch((error: unknown) => {
        if (!socket.destroyed) this.noteFailure(toFailure(error));
        socket.destroy();
      })
      .finally(() => this.#underWay.delete(serving));
    this.#underWay.add(serving);
  }

  /** Reads under way are given up. A write is left to finish, so that its outcome is known. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#onClose();
    for (const socket of this.#sockets) socket.destroy();
    await Promise.all(this.#underWay);
  }

  async #readBody(request: IncomingMessage): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      size += chunk.length;
      this.#host.outbox.countBytes(chunk.length, size);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  async #ask(address: string, request: IncomingMessage, socket: Socket): Promise<Reply> {
    const { frame, outbox, call, connections } = this.#host;
    const { method = "GET" } = request;
    const left = new AbortController();
    socket.once("close", () => left.abort(GIVEN_UP));
    let body: Buffer;
    try {
      outbox.countCall();
      body = await this.#readBody(request);
    } catch (error) {
      throw outbox.passedLimit ? new Failure("limit", outbox.passedLimit) : error;
    }
    const url = URL.parse(address);
    if (!url || /websocket/i.test(request.headers.upgrade ?? ""))
      throw new Failure("denied", "relay.not_http");
    const headers = headersToSend(request);
    const params = await describeRequest(frame.services.connections, connections, {
      method,
      url,
      headers,
      body,
    });
    if (this.#isClosed) throw GIVEN_UP;

    let reply: Reply | undefined;
    const verbatim = {
      url: url.href,
      headers,
      body: body.length > 0 ? body : undefined,
      signal: /^(GET|HEAD)$/.test(method) ? left.signal : undefined,
      onReply: (given: Reply): void => {
        reply = given;
      },
    };
    await call("http", [params], undefined, verbatim).catch((error: unknown) => {
      // The breaker and the trace have counted an error status. To a library it is an answer.
      if (!reply || toFailure(error).kind === "limit") throw error;
    });
    this.hasHeldBack ||= !reply;
    carry(frame, reply?.bytes.length ?? 0);
    return reply ?? HELD_BACK;
  }
}
