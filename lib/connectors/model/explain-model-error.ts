import { APIError } from "openai";
import { retryAfterMs } from "@/lib/connectors/http/retry-after";
import { Failure, messageOf } from "@/lib/platform/failure";
import type { Scrub } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/text";

export const REFUSED_REQUEST = "refused the request";

function nextMove({ status = 0, code }: APIError, waitMs: number | undefined): string | undefined {
  if (status === 401 || status === 403) return "refused the key. Check it under Connections";
  if (status === 404) return "was not found. Check its address, its model and its API under Connections";
  if (status === 402 || code === "insufficient_quota")
    return "is out of credit. Check the provider's billing";
  if (status === 429)
    return `is over its rate limit. Try again in ${waitMs ? `${Math.ceil(waitMs / 1_000)} s` : "a minute"}`;
  if (status < 400) return "redirected the request. Put its final address under Connections";
  return status >= 500 ? "failed. Try again later" : undefined;
}

/** `scrub` removes the key before a message is cut, since half a key would no longer be recognised. */
export function explainModelError(error: unknown, name: string, scrub: Scrub): Failure {
  if (error instanceof Failure) return error;
  const label = `The model "${name}"`;
  const reason =
    error instanceof Error && error.cause instanceof Error ? (error.cause.cause ?? error.cause) : error;
  const detail = shorten(scrub(messageOf(reason)), 4_000);
  if (!(error instanceof APIError) || error.status === undefined) {
    const message = `${label} gave no usable answer. Check that it is running, and its address under Connections.`;
    return new Failure("upstream", message, { detail, transient: true });
  }
  const { status, code } = error;
  const waitMs = retryAfterMs(Object.fromEntries(error.headers ?? []), Date.now());
  const move = nextMove(error, waitMs);
  return new Failure(
    "upstream",
    move ? `${label} ${move} (HTTP ${status}).` : `${label} ${REFUSED_REQUEST}: ${shorten(detail, 300)}`,
    {
      detail,
      transient: code !== "insufficient_quota" && (status >= 500 || [408, 409, 429].includes(status)),
      retryAfterMs: waitMs,
    },
  );
}
