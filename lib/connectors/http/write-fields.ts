import { writeJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { isJsonContainer, isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import type { FieldStyle } from "@/lib/skills/steps/http-styles";
import { textOf } from "@/lib/skills/text-of";

export type Styles = Record<string, FieldStyle>;

/** A list of texts is one value, with commas between them. */
export type Pair = [name: string, value: string | string[], allowsReserved?: boolean];

const SEPARATORS: Partial<Record<FieldStyle, string>> = { comma: ",", space: " ", tab: "\t", pipe: "|" };

function itemsOf(value: Json): Json[] {
  return (isJsonObject(value) ? Object.entries(value).flat() : [value].flat()).filter(
    (item) => item !== null,
  );
}

function deepPairs(name: string, value: Json): [string, string][] {
  if (value === null) return [];
  if (!isJsonContainer(value)) return [[name, textOf(value)]];
  return Object.entries(value).flatMap(([key, item]) => deepPairs(`${name}[${key}]`, item));
}

/** Where no escape tells a separator from a part of an item, such an item would arrive as two. */
function joined(name: string, items: string[], separator: string): string {
  if (!items.some((item) => item.replace(/"[^"]*"/g, "").includes(separator))) return items.join(separator);
  throw new Failure("business", "http.separator_in_item", { name, separator: JSON.stringify(separator) });
}

/** One field of a query or a form. With no style, a list repeats its name. Null leaves the name out. */
function escapablePairs(name: string, value: Json, style?: FieldStyle): Pair[] {
  if (value === null) return [];
  if (style === "json") return [[name, writeJson(value)]];
  if (style === "deep") return deepPairs(name, value);
  if (style === "fields" && isJsonObject(value))
    return Object.entries(value).flatMap(([key, item]) => escapablePairs(key, item));
  const separator = style && SEPARATORS[style];
  if (!separator) return [value].flat().flatMap((item) => (item === null ? [] : [[name, textOf(item)]]));
  const items = itemsOf(value).map(textOf);
  if (items.length === 0) return [];
  // A text in place of the list is already joined.
  if (typeof value === "string") return [[name, separator === "," ? value.split(",") : value]];
  return [[name, separator === "," ? items : joined(name, items, separator)]];
}

/** The same for a header or a part, where nothing is escaped. */
export function pairsOf(name: string, value: Json, style?: FieldStyle): [string, string][] {
  return escapablePairs(name, value, style).map(([key, text]) => [
    key,
    typeof text === "string" ? text : joined(name, text, ","),
  ]);
}

/** `reserved`: the places whose reserved characters are left as they are. */
export function fieldPairs(
  fields: JsonObject,
  place: "query" | "body",
  styles: Styles,
  reserved: string[],
): Pair[] {
  const owners = new Set(Object.keys(fields));
  return Object.entries(fields).flatMap(([name, value]) =>
    escapablePairs(name, value, styles[`${place}.${name}`])
      // An object's own keys may not pose as another field of the request.
      .filter(([key]) => key === name || !owners.has(key))
      .map(([key, text]): Pair => [key, text, reserved.includes(`${place}.${name}`)]),
  );
}

/** Undefined where there is nothing to send. */
export function headerText(name: string, value: Json, style?: FieldStyle): string | undefined {
  if (value === null) return undefined;
  if (!style) return textOf(value);
  if (style !== "cookies" && style !== "fields") return pairsOf(name, value, style)[0]?.[1];
  const fields = Object.entries(isJsonObject(value) ? value : {}).filter(([, item]) => item !== null);
  const encode = (item: Json): string => encodeURIComponent(textOf(item).toWellFormed());
  const pairs = fields.map(([key, item]) => `${encode(key)}=${itemsOf(item).map(encode).join(",")}`);
  return pairs.join(style === "cookies" ? "; " : ",") || undefined;
}
