import stableStringify from "safe-stable-stringify";
import type { Blocks } from "@/lib/connectors/connector";
import { plainParams } from "@/lib/connectors/http/plain-params";
import { toTape } from "@/lib/connectors/http/reply";
import type { Reply, TapedReply } from "@/lib/connectors/http/verbatim";
import { type ErrorKind, type FailureExtras, toFailure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import type { Message } from "@/lib/platform/message";
import type { Effect } from "@/lib/skills/document";
import { parseUrl } from "@/lib/skills/parse-url";
import { textOf } from "@/lib/skills/text-of";

/** A request as Outbound understood it. It holds none of its connection's secrets. */
export type OutboundRequest = { action: string; connection?: string; params: JsonObject; effect: Effect };

export type Exchange = OutboundRequest & {
  ms: number;
  answer?: Json;
  blocks?: Blocks;
  reply?: TapedReply;
  failure?: Message & FailureExtras & { kind: ErrorKind };
  /** The call stopped waiting after `ms`, for a timeout or a failure elsewhere, so the answer is unknown. */
  cutShort?: boolean;
};

/** Adds a request to the tape as it starts, so that the tape is in order of sending. */
export async function recordOn(
  tape: Exchange[],
  request: OutboundRequest,
  sending: Promise<Json>,
  signal: AbortSignal,
  besideOf: () => { blocks?: Blocks; reply?: Reply },
): Promise<Json> {
  const began = performance.now();
  const exchange: Exchange = { ...request, ms: 0, cutShort: true };
  const stopClock = (): void => {
    exchange.ms = performance.now() - began;
  };
  // The tape may be sealed before an aborted request has settled.
  signal.addEventListener("abort", stopClock, { once: true });
  tape.push(exchange);
  try {
    exchange.answer = await sending;
    exchange.blocks = besideOf().blocks;
    return exchange.answer;
  } catch (error) {
    const { kind, code, message, transient, retryAfterMs, unchanged, httpStatus } = toFailure(error);
    exchange.failure = { kind, code, message, transient, retryAfterMs, unchanged, httpStatus };
    throw error;
  } finally {
    signal.removeEventListener("abort", stopClock);
    const { reply } = besideOf();
    if (reply) exchange.reply = toTape(reply);
    exchange.cutShort = signal.aborted;
    stopClock();
  }
}

/** The same for two requests exactly when they ask the same. */
export function identityOf({ action, connection, params }: OutboundRequest): string {
  return stableStringify([action, connection, action === "http" ? plainParams(params) : params]);
}

export function addressOf({ params }: Pick<OutboundRequest, "params">): string {
  return textOf(params.url ?? params.path ?? params.query ?? "");
}

function hostOf({ params }: Pick<OutboundRequest, "params">): string {
  return parseUrl(textOf(params.url))?.hostname ?? "";
}

/** Where on its connection a request goes: a path without its query string, or a SQL statement. */
export function pathOf({ action, params }: Pick<OutboundRequest, "action" | "params">): string {
  const address = addressOf({ params });
  return action === "http" ? address.replace(/\?.*/s, "").replace(/^\//, "") : address;
}

/** What a request does and where, without its values: `POST shop`, `insert hr`, `email mail`, `close_ticket desk`. */
export function operationOf(request: Omit<OutboundRequest, "effect">): string {
  const { action, connection, params } = request;
  const verbs: Record<string, string | undefined> = {
    http: textOf(params.method ?? "GET").toUpperCase(),
    sql: /\w+/.exec(textOf(params.query))?.[0].toLowerCase(),
    files: textOf(params.op),
    mcp: params.resource === undefined ? textOf(params.tool ?? params.prompt) : "resources/read",
  };
  return `${verbs[action] ?? action} ${connection ?? hostOf(request)}`;
}
