import { ProtocolError, ProtocolErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { type Endpoint, Session, type Work } from "./session";

const MAX_IDLE_SESSIONS = 16;
const ABOUT_THE_SESSION = /session|protocol.?version|initiali[sz]ed/i;

/** The server turned the request away unread: it has forgotten the session, or now speaks another revision. */
function isStale(error: unknown, hadId: boolean): boolean {
  if (error instanceof SdkHttpError) {
    // A gateway may give these same statuses after the tool has run.
    if (error.status === 404) return hadId;
    return error.status === 400 && ABOUT_THE_SESSION.test(String(error.data.text ?? ""));
  }
  return error instanceof ProtocolError && error.code === ProtocolErrorCode.UnsupportedProtocolVersion;
}

/** The sessions of one connection. One that has met a fault is never used again. */
export class SessionPool {
  readonly #endpoint: Endpoint;
  readonly #explain: (error: unknown, wasSent: boolean) => Error;
  readonly #idle: Session[] = [];
  readonly #busy = new Set<Promise<unknown>>();

  constructor(endpoint: Endpoint, explain: (error: unknown, wasSent: boolean) => Error) {
    this.#endpoint = endpoint;
    this.#explain = explain;
  }

  use<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result> {
    return this.#track(this.#run(this.#idle.pop(), work, signal));
  }

  /** Lets the work under way finish. */
  async close(): Promise<void> {
    while (this.#busy.size + this.#idle.length > 0) {
      this.#retire(this.#idle.splice(0));
      await Promise.allSettled(this.#busy);
    }
  }

  async #run<Result>(kept: Session | undefined, work: Work<Result>, signal: AbortSignal): Promise<Result> {
    const session = kept ?? new Session(this.#endpoint);
    const hadId = session.hasId;
    try {
      const result = await session.run(work, signal);
      this.#idle.push(session);
      this.#retire(this.#idle.splice(0, this.#idle.length - MAX_IDLE_SESSIONS));
      return result;
    } catch (error) {
      this.#retire([session]);
      // Only what the server refused is sent again. A request whose answer was lost may have run.
      if (kept && isStale(error, hadId)) return this.#run(undefined, work, signal);
      throw this.#explain(error, session.isConnected);
    }
  }

  #retire(sessions: Session[]): void {
    for (const session of sessions) void this.#track(session.close());
  }

  #track<Result>(task: Promise<Result>): Promise<Result> {
    const tracked = task.finally(() => this.#busy.delete(tracked));
    this.#busy.add(tracked);
    return tracked;
  }
}
