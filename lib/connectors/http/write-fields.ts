import { writeJson } from "@/lib/platform/exact-json";
import { isJsonContainer, isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import type { FieldStyle } from "@/lib/skills/steps/http-styles";

export type Styles = Record<string, FieldStyle>;

const SEPARATORS: Partial<Record<FieldStyle, string>> = { comma: ",", space: " ", tab: "\t", pipe: "|" };

export function asText(value: Json): string {
  return typeof value === "string" ? value : writeJson(value);
}

function itemsOf(value: Json): Json[] {
  return (isJsonObject(value) ? Object.entries(value).flat() : [value].flat()).filter(
    (item) => item !== null,
  );
}

function deepPairs(name: string, value: Json): [string, string][] {
  if (value === null) return [];
  if (!isJsonContainer(value)) return [[name, asText(value)]];
  return Object.entries(value).flatMap(([key, item]) => deepPairs(`${name}[${key}]`, item));
}

/** One field of a query or a form. With no style, a list repeats its name. Null leaves the name out. */
export function pairsOf(name: string, value: Json, style?: FieldStyle): [string, string][] {
  if (value === null) return [];
  if (style === "json") return [[name, writeJson(value)]];
  if (style === "deep") return deepPairs(name, value);
  if (style === "fields" && isJsonObject(value))
    return Object.entries(value).flatMap(([key, item]) => pairsOf(key, item));
  const separator = style && SEPARATORS[style];
  if (!separator) return [value].flat().flatMap((item) => (item === null ? [] : [[name, asText(item)]]));
  const items = itemsOf(value);
  return items.length > 0 ? [[name, items.map(asText).join(separator)]] : [];
}

export function fieldPairs(fields: JsonObject, place: "query" | "body", styles: Styles): [string, string][] {
  const owners = new Set(Object.keys(fields));
  return Object.entries(fields).flatMap(([name, value]) =>
    // An object's own keys may not pose as another field of the request.
    pairsOf(name, value, styles[`${place}.${name}`]).filter(([key]) => key === name || !owners.has(key)),
  );
}

/** Undefined where there is nothing to send. */
export function headerText(value: Json, style?: FieldStyle): string | undefined {
  if (value === null) return undefined;
  if (!style) return asText(value);
  if (style !== "cookies" && style !== "fields") return pairsOf("", value, style)[0]?.[1];
  const fields = Object.entries(isJsonObject(value) ? value : {}).filter(([, item]) => item !== null);
  const encode = (item: Json): string => encodeURIComponent(asText(item).toWellFormed());
  const pairs = fields.map(([key, item]) => `${encode(key)}=${itemsOf(item).map(encode).join(",")}`);
  return pairs.join(style === "cookies" ? "; " : ",") || undefined;
}
