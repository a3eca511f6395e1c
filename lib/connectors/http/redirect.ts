import { pick } from "es-toolkit";
import { Failure } from "@/lib/platform/failure";
import type { HttpRequest } from "./build-request";

export const REDIRECTS = new Set([301, 302, 303, 307, 308]);

const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);

/** The request that follows a redirect. Only a 303, which says that the work is done, changes the method. */
export function redirected(request: HttpRequest, status: number, url: URL, label: string): HttpRequest {
  const { method } = request;
  // Services send 302 both for "done, look there" and for "send it there": a GET may lose the write, and a repeat double it.
  if (status === 302 && !SAFE_METHODS.has(method)) {
    throw new Failure("upstream", "http.unclear_redirect", { label, method });
  }
  const becomesGet = status === 303 && method !== "HEAD";
  const headers =
    url.origin === request.url.origin
      ? request.headers
      : { "user-agent": "Skillyard", ...(!becomesGet && pick(request.headers, ["content-type"])) };
  return becomesGet ? { method: "GET", url, headers, body: undefined } : { ...request, url, headers };
}
