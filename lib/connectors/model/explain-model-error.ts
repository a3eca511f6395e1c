import { APIError } from "openai";
import { retryAfterMs } from "@/lib/connectors/http/retry-after";
import { Failure, messageOf } from "@/lib/platform/failure";
import { inWords, type Message, say } from "@/lib/platform/message";
import type { Scrub } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/shorten";

function explainStatus({ status = 0, code }: APIError, label: string, waitMs = 0): Message | undefined {
  if (status === 401 || status === 403) return say("model.key_refused", { label, status });
  if (status === 404) return say("model.missing", { label, status });
  if (status === 402 || code === "insufficient_quota") return say("model.out_of_credit", { label, status });
  if (status === 429)
    return say("model.rate_limit", {
      label,
      status,
      hasWait: waitMs > 0,
      seconds: Math.ceil(waitMs / 1_000),
    });
  if (status < 400) return say("model.redirected", { label, status });
  return status >= 500 ? say("model.failed", { label, status }) : undefined;
}

/** `scrub` removes the key before a message is cut, since half a key would no longer be recognised. */
export function explainModelError(error: unknown, name: string, scrub: Scrub): Failure {
  if (error instanceof Failure) return error;
  const label = inWords("subject.model", { name });
  const reason =
    error instanceof Error && error.cause instanceof Error ? (error.cause.cause ?? error.cause) : error;
  const detail = shorten(scrub(messageOf(reason)), 4_000);
  if (!(error instanceof APIError) || error.status === undefined) {
    return new Failure("upstream", "model.no_answer", { label, detail, transient: true });
  }
  const { status, code } = error;
  const waitMs = retryAfterMs(Object.fromEntries(error.headers ?? []), Date.now());
  const why =
    explainStatus(error, label, waitMs) ??
    say("model.refused_request", { label, said: shorten(detail, 300) });
  return new Failure("upstream", why, {
    detail,
    transient: code !== "insufficient_quota" && (status >= 500 || [408, 409, 429].includes(status)),
    retryAfterMs: waitMs,
  });
}
