import { ProtocolError, ProtocolErrorCode, SdkError, SdkHttpError } from "@modelcontextprotocol/client";
import { failOnErrorStatus, parseIfJson } from "@/lib/connectors/http/exchange";
import { quoteRefusal } from "@/lib/connectors/http/quote-refusal";
import { Failure, messageOf, toFailure } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import type { Scrub } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/shorten";
import { CUT_OFF } from "./session";

/** Names the server, and removes its secrets. Text is scrubbed before it is cut, since half a secret is not recognised. */
export type Voice = { label: string; scrub: Scrub };

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

function explainStatus({ status, data }: SdkHttpError, { label, scrub }: Voice): Failure {
  try {
    const headers = (data.headers ?? {}) as Json;
    failOnErrorStatus({ status, headers, body: parseIfJson(String(data.text ?? "")) ?? "" }, label, scrub);
  } catch (failure) {
    return toFailure(failure);
  }
  return new Failure("upstream", "mcp.redirected", { label });
}

/** `wasSent` is false for a fault in the handshake, before which no tool can have run. */
export function explainMcpError(error: unknown, wasSent: boolean, voice: Voice): Failure {
  const { label, scrub } = voice;
  const cause = rootCause(error);
  if (cause instanceof Failure) return cause;
  if (error instanceof SdkHttpError) return explainStatus(error, voice);
  const detail = shorten(scrub(messageOf(cause)), 4_000);
  if (error instanceof ProtocolError && error.code !== CUT_OFF) {
    // Which argument was refused is often told only in `data`.
    const said = [error.message, error.data ?? ""].map((part) => quoteRefusal(scrub(part as Json)));
    return new Failure("upstream", "mcp.error", {
      label,
      code: error.code,
      said: said.join(" ").trim(),
      detail,
      transient: error.code === ProtocolErrorCode.InternalError,
      unchanged: error.code !== ProtocolErrorCode.InternalError,
    });
  }
  const code = cause instanceof SdkError ? undefined : (cause as { code?: unknown } | undefined)?.code;
  const mayHaveRun = wasSent && code !== "ECONNREFUSED";
  return new Failure("upstream", "mcp.no_answer", {
    label,
    hasCode: typeof code === "string",
    code: String(code),
    mayHaveRun,
    detail,
    transient: true,
    unchanged: !mayHaveRun,
  });
}
