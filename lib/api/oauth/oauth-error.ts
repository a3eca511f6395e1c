import { OAuthError } from "@node-oauth/oauth2-server";
import type { Logger } from "pino";
import { type Answer, problemFor } from "@/lib/api/problem";
import type { Message } from "@/lib/platform/message";

type ErrorName =
  | "invalid_request"
  | "invalid_client"
  | "invalid_grant"
  | "invalid_target"
  | "invalid_redirect_uri"
  | "invalid_client_metadata"
  | "unsupported_response_type";

export type OAuthAnswer = Answer & { body: { error: string; error_description: string } };

/** Of the library's own class, which it lets through unchanged. */
export function oauthError(name: ErrorName, { message }: Message): OAuthError {
  return Object.assign(new OAuthError(message, { code: name === "invalid_client" ? 401 : 400 }), { name });
}

/** OAuth allows only these characters in a description. */
function described(text: string): string {
  return text.replaceAll('"', "'").replace(/[^ -[\]-~]/g, "?");
}

/** The RFC 6749 answer for anything that an endpoint threw. */
export function oauthAnswerFor(thrown: unknown, log: Logger): OAuthAnswer {
  if (thrown instanceof OAuthError && thrown.code < 500) {
    const status = thrown.name === "invalid_client" ? 401 : thrown.code;
    return {
      status,
      headers: status === 401 ? { "www-authenticate": 'Basic realm="Skillyard"' } : {},
      body: { error: thrown.name, error_description: described(thrown.message) },
    };
  }
  // The library wraps what its model throws.
  const cause = thrown instanceof OAuthError && "inner" in thrown ? thrown.inner : thrown;
  const { status, headers, body } = problemFor(cause, log);
  const fault = status < 500 ? "invalid_request" : "server_error";
  return {
    status,
    headers: { ...headers, "content-type": "application/json" },
    body: {
      // A client keeps its tokens on this one, and tries again.
      error: status === 429 || status === 503 ? "temporarily_unavailable" : fault,
      error_description: described((body as { detail: string }).detail),
    },
  };
}
