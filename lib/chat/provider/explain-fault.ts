import { APIConnectionError, APIError } from "openai";
import type { LoopError } from "@/lib/chat/events";
import { explainModelError } from "@/lib/connectors/model/explain-model-error";
import { inWords } from "@/lib/platform/message";
import type { ChosenModel } from "./choose-model";
import { LoopFault } from "./dialect";

const KINDS: Record<number, LoopError["kind"]> = {
  400: "provider_refused",
  401: "provider_key",
  403: "provider_key",
  408: "provider_timeout",
  413: "provider_refused",
  422: "provider_refused",
  429: "provider_rate_limit",
};

export function cutOff({ connection }: ChosenModel, cause?: string): LoopFault {
  const message = inWords("chat.cut_off", { connection, hasCause: Boolean(cause), cause });
  return new LoopFault("cut_off", message, { transient: true });
}

export function wentSilent({ connection, settings }: ChosenModel): LoopFault {
  const message = inWords("chat.silent", { connection, ms: settings.timeout_ms });
  return new LoopFault("provider_timeout", message, { transient: true });
}

/** `hasBegun`: some of the answer had arrived. */
export function explainFault(error: unknown, chosen: ChosenModel, hasBegun: boolean): LoopFault {
  const { message, transient, detail, retryAfterMs } = explainModelError(
    error,
    chosen.connection,
    chosen.scrub,
  );
  const status = error instanceof APIError ? error.status : undefined;
  // An error inside a stream has no status.
  const isInStream = error instanceof APIError && !status && !(error instanceof APIConnectionError);
  if (hasBegun || isInStream) return cutOff(chosen, detail?.slice(0, 300));
  return new LoopFault(KINDS[status ?? 0] ?? "provider_failed", message, {
    transient,
    ...(retryAfterMs && { retry_after_seconds: Math.ceil(retryAfterMs / 1_000) }),
  });
}
