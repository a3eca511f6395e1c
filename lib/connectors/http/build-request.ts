import { z } from "zod";
import { readParams } from "@/lib/connectors/connector";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { anyJson, jsonObject } from "@/lib/skills/document";
import { HEADER_NAME, RESERVED_HEADER } from "./settings";

export const HTTP_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] as const;

const paramsSchema = z.strictObject({
  business_errors: z.boolean().optional(),
  method: z.string().toUpperCase().pipe(z.enum(HTTP_METHODS)).default("GET"),
  path: z.string().optional(),
  url: z.string().optional(),
  query: jsonObject.nullish(),
  headers: jsonObject.nullish(),
  body: anyJson.optional(),
});

export type HttpParams = z.output<typeof paramsSchema>;

export type HttpRequest = {
  method: HttpParams["method"];
  url: URL;
  headers: Record<string, string>;
  body: string | undefined;
};

export function readHttpParams(params: JsonObject): HttpParams {
  return readParams(paramsSchema, params, "http");
}

function asText(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A list repeats its name, and null leaves the name out. */
function appendFields(target: URLSearchParams, fields: JsonObject): URLSearchParams {
  for (const [name, value] of Object.entries(fields)) {
    for (const item of Array.isArray(value) ? value : [value]) {
      if (item !== null) target.append(name, asText(item));
    }
  }
  return target;
}

function headersFrom(given: JsonObject): Record<string, string> {
  const headers: Record<string, string> = { "user-agent": "Skillyard" };
  for (const [name, value] of Object.entries(given)) {
    if (!HEADER_NAME.test(name) || RESERVED_HEADER.test(name)) {
      throw new Failure("business", `A skill cannot set the header "${name}".`);
    }
    if (value === null) continue;
    // Percent-encoding keeps a line break from starting another header, and carries any script.
    headers[name.toLowerCase()] = asText(value)
      .toWellFormed()
      .replace(/[^ -~]+/g, encodeURIComponent);
  }
  return headers;
}

function bodyFrom(body: Json | undefined, headers: Record<string, string>): string | undefined {
  if (body === undefined || body === null) return undefined;
  headers["content-type"] ??= typeof body === "string" ? "text/plain; charset=utf-8" : "application/json";
  if (isJsonObject(body) && headers["content-type"].includes("x-www-form-urlencoded")) {
    return appendFields(new URLSearchParams(), body).toString();
  }
  return asText(body);
}

export function buildRequest({ method, query, headers: given, body }: HttpParams, url: URL): HttpRequest {
  if (query) appendFields(url.searchParams, query);
  const headers = headersFrom(given ?? {});
  return {
    method,
    url,
    headers,
    body: method === "GET" || method === "HEAD" ? undefined : bodyFrom(body, headers),
  };
}
