import { isUtf8 } from "node:buffer";
import { omit } from "es-toolkit";
import { essenceOf } from "@/lib/formats/text/decode-document";
import { readJson } from "@/lib/platform/exact-json";
import { isJsonObject, type Json, type JsonObject, nestsDeeperThan } from "@/lib/platform/json";
import { isFileReference } from "@/lib/skills/steps/file-reference";
import { MAX_RESPONSE_DEPTH } from "./exchange";
import { fieldPairs, headerText, pairsOf, type Styles } from "./write-fields";
import { writeForm } from "./write-query";

const FORM = "application/x-www-form-urlencoded";
const MULTIPART = "multipart/form-data";
const UNTYPED = "application/octet-stream";

/** What client libraries send unasked. */
const DEFAULT_HEADERS = new Map([
  ["user-agent", /^(python[-/]|curl\/|wget\/|axios\/|node(-fetch.*)?$|undici$|skillyard$)/i],
  ["accept", /^(\*\/\*|application\/json, text\/plain, \*\/\*)$/],
  ["accept-language", /^\*$/],
  ["sec-fetch-mode", /^cors$/],
]);

/** A name that repeats has a list. */
export function asFields(pairs: [string, Json][]): JsonObject {
  const fields = new Map<string, Json[]>();
  for (const [name, value] of pairs) fields.get(name)?.push(value) ?? fields.set(name, [value]);
  return Object.fromEntries(
    [...fields].map(([name, all]) => [name, all.length > 1 ? all : (all[0] ?? null)]),
  );
}

/** Undefined where values would not say all that the text does, as with escapes of another charset. */
function readForm(text: string): JsonObject | undefined {
  try {
    decodeURIComponent(text);
    return asFields([...new URLSearchParams(text)]);
  } catch {
    return undefined;
  }
}

export function fileContent(bytes: Buffer): JsonObject {
  return isUtf8(bytes) && !bytes.includes(0)
    ? { text: bytes.toString() }
    : { base64: bytes.toString("base64") };
}

function plainFile(file: Json): Json {
  const { base64, ...rest } = isJsonObject(file) ? file : ({ text: file } as JsonObject);
  const content = typeof base64 === "string" && fileContent(Buffer.from(base64, "base64"));
  return { ...(!rest.artifact && { filename: "file", media_type: UNTYPED }), ...rest, ...content };
}

function plainParts(fields: JsonObject, styles: Styles): JsonObject {
  const parts = Object.entries(fields).flatMap(([name, value]): [string, Json][] => {
    const [style, items] = [styles[`body.${name}`], [value].flat()];
    if (style !== "file" && !items.every(isFileReference)) return pairsOf(name, value, style);
    return items.map((file) => [name, plainFile(file)]);
  });
  const files = Object.keys(styles).filter((place) => styles[place] === "file");
  return {
    body: asFields(parts),
    ...(files.length > 0 && { styles: Object.fromEntries(files.map((place) => [place, "file"])) }),
  };
}

function valueOfText(text: string, type: string): Json {
  // Python's urllib calls any body a form.
  if (type === FORM) return (/^[^\s{<=&]+=/.test(text) && readForm(text)) || text;
  if (!type.endsWith("json") || !/^\s*[[{]/.test(text)) return text;
  try {
    const value = readJson(text);
    return nestsDeeperThan(value, MAX_RESPONSE_DEPTH) ? text : value;
  } catch {
    return text;
  }
}

function plainBody(body: Json, type: string, styles: Styles, reserved: string[]): JsonObject {
  if (styles.body === "file" && isJsonObject(body) && !body.artifact) {
    const { text, base64 = null } = plainFile(body) as JsonObject;
    return text === undefined
      ? { body: { base64 }, styles: { body: "file" } }
      : plainBody(text, type, {}, []);
  }
  if (styles.body) return { body, styles: { body: styles.body } };
  if (typeof body === "string") return { body: valueOfText(body, type) };
  if (!isJsonObject(body)) return { body };
  if (type === MULTIPART) return plainParts(body, styles);
  return {
    body: type === FORM ? (readForm(writeForm(fieldPairs(body, "body", styles, reserved))) ?? body) : body,
  };
}

function plainHeaders(given: JsonObject, styles: Styles): Record<string, string> {
  return Object.fromEntries(
    Object.entries(given).flatMap(([name, value]) => {
      const [key, text] = [name.toLowerCase(), headerText(name, value, styles[`headers.${name}`])];
      return text === undefined || DEFAULT_HEADERS.get(key)?.test(text) ? [] : [[key, text]];
    }),
  );
}

function plainAddress({ url, path }: JsonObject, added: string): JsonObject {
  const key = url === undefined ? "path" : "url";
  const [start = "", written] = String(url ?? path ?? "").split(/\?(.*)/s);
  const place =
    key === "url"
      ? new URL(start).href
      : start && new URL(`http://host/${start.replace(/^\//, "")}`).pathname;
  const search = [written, added].filter(Boolean).join("&");
  const query = search ? readForm(search) : undefined;
  return query ? { [key]: place, query } : { [key]: search ? `${place}?${search}` : place };
}

function rewrite(params: JsonObject): JsonObject {
  const { method = "GET", query, headers: given, body } = params;
  const [styles, reserved] = [(params.styles ?? {}) as Styles, (params.allow_reserved ?? []) as string[]];
  const headers = plainHeaders(isJsonObject(given) ? given : {}, styles);
  const type = essenceOf(headers["content-type"] ?? "");
  const hasBody = body !== undefined && (body !== null || styles.body === "json");
  const content = hasBody ? plainBody(body, type, styles, reserved) : {};
  const implied =
    typeof content.body === "string" ? "text/plain" : content.styles ? UNTYPED : "application/json";
  if (type === MULTIPART && typeof content.body !== "string") headers["content-type"] = type;
  else if (headers["content-type"])
    headers["content-type"] = headers["content-type"].replace(/; *charset=utf-8$/i, "");
  if (!hasBody || headers["content-type"] === implied) delete headers["content-type"];
  return {
    method: String(method).toUpperCase(),
    ...plainAddress(
      params,
      isJsonObject(query) ? writeForm(fieldPairs(query, "query", styles, reserved)) : "",
    ),
    ...(Object.keys(headers).length > 0 && { headers }),
    ...content,
    ...omit(params, ["method", "url", "path", "query", "headers", "body", "styles", "allow_reserved"]),
  };
}

/** One way to write the params of all the requests that send the same, whoever wrote them and in what language. */
export function plainParams(params: JsonObject): JsonObject {
  try {
    return rewrite(params);
  } catch {
    // They could not be sent either.
    return params;
  }
}
