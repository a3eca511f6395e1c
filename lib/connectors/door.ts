import { Failure, toFailure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { type Ceiling, whyConnectionAbove } from "@/lib/skills/ceiling";
import type { Capabilities, Effect, SkillDefinition } from "@/lib/skills/document";
import { deletes, operationEffect } from "@/lib/skills/effect";
import type { OutsideAction } from "@/lib/skills/steps/actions";
import { Breaker } from "./breaker";
import { impliedConnection, unreadableConnection, whyUnusable } from "./choose-connection";
import type { Connections, OpenConnection } from "./connections";
import type { Sending } from "./connector";
import { failOnBusinessStatus, failOnErrorStatus } from "./http/exchange";
import { PublicWeb } from "./http/public-web";
import { type Exchange, recordOn } from "./shadow/exchange";
import type { Replay } from "./shadow/replay";

export type OutsideRequest = {
  action: OutsideAction;
  connection?: string;
  params: JsonObject;
  effect?: Effect;
};

/** What the skill behind a request may do, and how this run treats the outside. */
export type Pass = Omit<Sending, "effect"> & {
  skillEffect: Effect;
  capabilities: Capabilities;
  /** For a connection that the request uses without naming it. */
  ceiling?: Ceiling;
  /** Code is held to the capabilities. A step declares what it uses by naming it. */
  fromCode: boolean;
  /** Writes are checked and described, and never sent. */
  capturesWrites: boolean;
  /** A test's answer, given instead of the outside's. */
  standIn?: { answer: Json };
  /** Keeps each request that is really sent and its answer, for shadow runs of this call. */
  tape?: Exchange[];
  /** Makes this a shadow run. */
  replay?: Replay;
  /** The request's line in the trace. */
  trace: { connection?: string; effect?: Effect; status: string; note?: string };
};

/** A captured write has no answer, unless a test stands one in. */
export type Passage = { captured: boolean; answer: Json | undefined };

function scrubbed(error: unknown, { scrub }: OpenConnection): Failure {
  const { kind, message, detail, transient } = toFailure(error);
  return new Failure(kind, scrub(message), { detail: detail && scrub(detail), transient });
}

function checkCapabilities({ action }: OutsideRequest, connection: string, effect: Effect, pass: Pass): void {
  const { connections, files } = pass.capabilities;
  if (!connections?.includes(connection)) {
    throw new Failure(
      "denied",
      `Its code may not use "${connection}". Add that to capabilities.connections.`,
    );
  }
  const needed = effect === "read" ? "read" : "write";
  if (action === "files" && files !== "write" && files !== needed) {
    throw new Failure("denied", `Its code may not ${needed} files. Set capabilities.files to "${needed}".`);
  }
}

/** The one way out. Every request of every step and of all code passes here, in every kind of run. */
export class Door {
  readonly #connections: Connections;
  readonly #web = new PublicWeb();
  readonly #shadowBreakers = new WeakMap<SkillDefinition, WeakMap<OpenConnection, Breaker>>();

  constructor(connections: Connections) {
    this.#connections = connections;
  }

  async send(request: OutsideRequest, pass: Pass): Promise<Passage> {
    // No check before publishing can see what code will send, so it cannot pass a delete off as a read.
    const effect = pass.fromCode && deletes(request) ? "destructive" : operationEffect(request);
    pass.trace.effect = effect;
    if (effect !== "read" && pass.skillEffect === "read") {
      throw new Failure("denied", `"${pass.skill}" only reads, so its ${request.action} write was refused.`);
    }
    const name = this.#connectionName(request, pass);
    pass.trace.connection = name;
    if (name && pass.fromCode) checkCapabilities(request, name, effect, pass);

    const captured = pass.capturesWrites && effect !== "read";
    if (pass.standIn) {
      pass.trace.note = "The test supplied this answer.";
      if (request.action === "http") {
        failOnBusinessStatus(pass.standIn.answer, request.params);
        failOnErrorStatus(pass.standIn.answer);
      }
      return { captured, answer: pass.standIn.answer };
    }
    const connection = name ? this.#opened(name, request.action) : undefined;
    const send = connection
      ? connection.link.prepare(request.params, effect)
      : this.#web.prepare(request.params, pass.capabilities.network ?? []);
    const understood = { action: request.action, connection: name, params: request.params, effect };
    const replayed = pass.replay && (await pass.replay.answer(understood, pass.signal));
    if (replayed) return { captured, answer: replayed.answer };
    if (captured) return { captured, answer: undefined };

    const { signal, callId, skill, traceparent, readArtifact, tape } = pass;
    const attempt = (): Promise<Json> =>
      send({ signal, effect, callId, skill, traceparent, readArtifact }).catch((error: unknown) => {
        throw signal.aborted ? signal.reason : error;
      });
    signal.throwIfAborted();
    const sending = connection ? this.#guarded(attempt, connection, pass) : attempt();
    return { captured, answer: await (tape ? recordOn(tape, understood, sending, signal) : sending) };
  }

  close(): Promise<void> {
    return this.#web.close();
  }

  async #guarded(attempt: () => Promise<Json>, connection: OpenConnection, pass: Pass): Promise<Json> {
    let { breaker } = connection;
    // A bad version under trial must not open the breaker for live calls, nor for another version under trial.
    if (pass.replay) {
      const own = this.#shadowBreakers.get(pass.replay.version) ?? new WeakMap<OpenConnection, Breaker>();
      breaker = own.get(connection) ?? new Breaker(pass.trace.connection ?? "");
      this.#shadowBreakers.set(pass.replay.version, own.set(connection, breaker));
    }
    try {
      return connection.scrub(await breaker.guard(attempt));
    } catch (error) {
      throw scrubbed(error, connection);
    }
  }

  /** Undefined for a free URL. */
  #connectionName({ action, connection, params }: OutsideRequest, pass: Pass): string | undefined {
    if (connection) return connection;
    if (action === "http" && params.url !== undefined) return undefined;
    const implied = impliedConnection(this.#connections, action, pass.capabilities.connections ?? []);
    if (!implied) throw new Failure("internal", `The ${action} action names no connection.`);
    const above = pass.ceiling && whyConnectionAbove(implied, pass.ceiling);
    if (above) throw new Failure("denied", above);
    return implied;
  }

  #opened(name: string, action: OutsideAction): OpenConnection {
    const unusable = whyUnusable(this.#connections, name, action);
    if (unusable) throw new Failure("unmet_dependency", unusable);
    const open = this.#connections.find(name)?.open;
    if (!open) throw new Failure("internal", unreadableConnection(name));
    return open;
  }
}
