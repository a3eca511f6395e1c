import type { z } from "zod";
import type { SendContext } from "@/lib/connectors/connector";
import { declaredCharset, encodeDocument } from "@/lib/formats/text/encode-document";
import { writeJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { httpAction } from "@/lib/skills/actions/http";
import { isFileReference } from "@/lib/skills/steps/file-reference";
import { HEADER_NAME, RESERVED_HEADER } from "@/lib/skills/steps/http-headers";
import { readParams } from "@/lib/skills/steps/read-params";
import { setHeader } from "./set-header";
import { fileUpload, multipartUpload, type Upload } from "./upload";
import type { Verbatim } from "./verbatim";
import { fieldPairs, headerText, type Styles } from "./write-fields";
import { addToQuery, writeForm } from "./write-query";

export type HttpParams = z.output<typeof httpAction.schema>;

export type HttpRequest = {
  method: HttpParams["method"];
  url: URL;
  headers: Record<string, string>;
  body: string | Buffer | undefined;
  /** Stands for the body until `withUpload` has read its files. */
  upload?: Upload;
};

export function readHttpParams(params: JsonObject): HttpParams {
  return readParams(httpAction.schema, params, "http");
}

function headersFrom(given: JsonObject, styles: Styles): Record<string, string> {
  const headers: Record<string, string> = { "user-agent": "Skillyard" };
  for (const [name, value] of Object.entries(given)) {
    if (!HEADER_NAME.test(name) || RESERVED_HEADER.test(name)) {
      throw new Failure("business", "http.reserved_header", { name });
    }
    const text = headerText(name, value, styles[`headers.${name}`]);
    // Percent-encoding keeps a line break from starting another header, and carries any script.
    if (text !== undefined)
      setHeader(headers, name, text.toWellFormed().replace(/[^ -~]+/g, encodeURIComponent));
  }
  return headers;
}

function bodyFrom(
  body: Json,
  headers: Record<string, string>,
  { styles = {}, part_types = {}, allow_reserved = [] }: HttpParams,
): Pick<HttpRequest, "body" | "upload"> {
  const isFile = styles.body
    ? styles.body === "file"
    : isFileReference(body) && !/json|form-(data|urlencoded)/i.test(headers["content-type"] ?? "");
  if (isFile) return { body: undefined, upload: fileUpload(body, headers["content-type"]) };
  const isText = typeof body === "string" && styles.body !== "json";
  headers["content-type"] ??= isText
    ? `text/plain; charset=${declaredCharset(body, "")}`
    : "application/json";
  const type = headers["content-type"].toLowerCase();
  if (isJsonObject(body) && type.startsWith("multipart/form-data"))
    return { body: undefined, upload: multipartUpload(body, styles, part_types) };
  if (isJsonObject(body) && type.includes("x-www-form-urlencoded"))
    return { body: writeForm(fieldPairs(body, "body", styles, allow_reserved)) };
  return { body: encodeDocument(isText ? body : writeJson(body), type) };
}

export function buildRequest(params: HttpParams, url: URL, verbatim?: Verbatim): HttpRequest {
  if (verbatim) return { method: params.method, url, headers: { ...verbatim.headers }, body: verbatim.body };
  const { method, query, headers: given, body, styles = {}, allow_reserved = [] } = params;
  if (query) addToQuery(url, fieldPairs(query, "query", styles, allow_reserved));
  const headers = headersFrom(given ?? {}, styles);
  const isEmpty = body === undefined || (body === null && styles.body !== "json");
  if (!isEmpty && method !== "GET" && method !== "HEAD")
    return { method, url, headers, ...bodyFrom(body, headers, params) };
  // Some services refuse an empty body that claims to be JSON.
  if (body === undefined && method !== "GET") delete headers["content-type"];
  return { method, url, headers, body: undefined };
}

export async function withUpload(request: HttpRequest, { readArtifact }: SendContext): Promise<HttpRequest> {
  if (!request.upload) return request;
  const { body, contentType } = await request.upload(readArtifact);
  return { ...request, body, headers: { ...request.headers, "content-type": contentType } };
}
