import { STATUS_CODES } from "node:http";
import { MIMEType } from "node:util";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { isSafeNumber, parse as parseLosslessly } from "lossless-json";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type Json, type JsonObject, nestsDeeperThan } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/text";
import type { HttpRequest } from "./build-request";
import { asFailure, type Line, roundTrip } from "./round-trip";
import { unpack } from "./unpack";

export const MAX_RESPONSE_DEPTH = 200;
export const MAX_REDIRECTS = 5;

/** The call's own deadline is the only clock. */
export const NO_CLIENT_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const LONG_INTEGER = /[:,[]\s*-?\d{16,}\s*[,\]}]/;

export type HttpAnswer = { status: number; headers: JsonObject; body: Json; url: string };

type Route = Line & {
  /** Throws where a redirect may not lead. */
  checkRedirect: (url: URL) => void;
};

/** An id too long for a double stays whole, as text. */
export function parseBody(text: string): Json {
  if (!LONG_INTEGER.test(text)) return JSON.parse(text) as Json;
  return parseLosslessly(text, null, (digits) =>
    /^-?\d+$/.test(digits) && !isSafeNumber(digits) ? digits : Number(digits),
  ) as Json;
}

function readContent(bytes: Buffer, contentType: string): Json {
  // Only the parameters are parsed, since some services write the type itself wrongly.
  const charset = /charset=/i.test(contentType)
    ? new MIMEType(contentType.replace(/^[^;]*/, "text/plain")).params.get("charset")
    : null;
  const text = legacyHookDecode(bytes, normalizeEncoding(charset ?? "") ?? "utf-8");
  return /json/i.test(contentType) ? parseIfJson(text) : text;
}

export function parseIfJson(text: string): Json {
  try {
    return text === "" ? null : parseBody(text);
  } catch {
    return text;
  }
}

function redirected(request: HttpRequest, status: number, url: URL): HttpRequest {
  const headers = url.origin === request.url.origin ? request.headers : { "user-agent": "Skillyard" };
  const becomesGet = status === 303 ? request.method !== "HEAD" : status < 303 && request.method === "POST";
  return becomesGet ? { method: "GET", url, headers, body: undefined } : { ...request, url, headers };
}

async function follow(request: HttpRequest, route: Route, redirectsLeft: number): Promise<HttpAnswer> {
  const { url } = request;
  const { label } = route;
  const response = await roundTrip(request, route);
  const { location, "content-type": contentType = "", "content-encoding": encoding } = response.headers;
  if (REDIRECTS.has(response.status) && typeof location === "string") {
    if (redirectsLeft === 0)
      throw new Failure("upstream", `${label} redirected more than ${MAX_REDIRECTS} times.`);
    const next = new URL(location, url);
    route.checkRedirect(next);
    return follow(redirected(request, response.status, next), route, redirectsLeft - 1);
  }
  const bytes = encoding ? await unpack(response.bytes, String(encoding), label) : response.bytes;
  const content = readContent(bytes, String(contentType));
  if (nestsDeeperThan(content, MAX_RESPONSE_DEPTH)) {
    throw new Failure("limit", `${label} sent JSON that nests deeper than ${MAX_RESPONSE_DEPTH} levels.`);
  }
  // A session cookie is a credential that the connection's secret earned.
  delete response.headers["set-cookie"];
  return { status: response.status, headers: response.headers as JsonObject, body: content, url: url.href };
}

/** Sends a request and reads its answer, whatever the status. */
export function exchange(request: HttpRequest, route: Route): Promise<HttpAnswer> {
  return follow(request, route, MAX_REDIRECTS).catch((error: unknown) => {
    throw asFailure(error, route.label);
  });
}

function describeStatus(
  status: number,
  body: Json,
  label: string,
  quotedLength: number,
): { message: string; detail: string } {
  const text = typeof body === "string" ? body.trim() : JSON.stringify(body);
  const said = text && !text.startsWith("<") ? `: ${shorten(text, quotedLength)}` : ".";
  const message = `${label} answered ${status} ${STATUS_CODES[status] ?? ""}`.trim() + said;
  return { message, detail: shorten(text, 4_000) };
}

/** These are about the login or the traffic, and say nothing of what was asked. */
const NEVER_BUSINESS = new Set([401, 407, 408, 429]);

/** For a request with `business_errors`: a 4xx is the service's own answer, written for the model. */
export function failOnBusinessStatus(
  answer: Json,
  { business_errors }: JsonObject,
  label = "The service",
  clean = (body: Json): Json => body,
): void {
  if (business_errors !== true || !isJsonObject(answer) || typeof answer.status !== "number") return;
  const { status } = answer;
  if (status < 400 || status >= 500 || NEVER_BUSINESS.has(status)) return;
  const { message, detail } = describeStatus(status, clean(answer.body ?? ""), label, 2_000);
  throw new Failure("business", message, { detail });
}

/** `clean` removes secrets before the body is cut, since half a secret would no longer be recognised. */
export function failOnErrorStatus(
  answer: Json,
  label = "The service",
  clean = (body: Json): Json => body,
): void {
  if (!isJsonObject(answer) || typeof answer.status !== "number" || answer.status < 400) return;
  const { status } = answer;
  const { message, detail } = describeStatus(status, clean(answer.body ?? ""), label, 300);
  throw new Failure("upstream", message, {
    detail,
    transient: status >= 500 || status === 429 || status === 408,
    // Any other 5xx may come after the work was done, or from a gateway that gave up waiting for it.
    unchanged: status < 500 || status === 501 || status === 503,
  });
}
