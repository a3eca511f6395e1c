import { mapValues } from "es-toolkit";
import { writeJson } from "@/lib/platform/exact-json";
import { isJsonObject, type Json } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { textOf } from "@/lib/skills/text-of";

const MAX_QUOTED = 4_000;
/** Tried in turn, until the whole fits. */
const CUTS = [
  { characters: 1_000, items: 50 },
  { characters: 300, items: 20 },
  { characters: 150, items: 5 },
];
const HTML = /^<(!doctype html|html|head|body|title|h1|p|div)[\s>]/i;
const MARKUP = /<(script|style)\b.*?(<\/\1>|$)|<[^>]*>?/gis;

function keepEnds(text: string, length: number): string {
  if (text.length <= length) return text;
  return shorten(text, length / 2) + text.slice(-length / 2).toWellFormed();
}

function cut(value: Json, to: (typeof CUTS)[number]): Json {
  if (typeof value === "string") return keepEnds(value, to.characters);
  if (isJsonObject(value)) return mapValues(value, (field) => cut(field, to));
  if (!Array.isArray(value)) return value;
  const kept = value.slice(0, to.items).map((item) => cut(item, to));
  return value.length > to.items ? [...kept, `… and ${value.length - to.items} more`] : kept;
}

/** A refusal's reason may stand anywhere in it, so a long one loses its longest parts, and not its end. */
export function quoteRefusal(body: Json): string {
  let text = body === null ? "" : textOf(body).trim();
  if (typeof body === "string")
    return keepEnds(
      HTML.test(text) ? text.replace(MARKUP, " ").replace(/\s+/g, " ").trim() : text,
      MAX_QUOTED,
    );
  for (const to of CUTS) if (text.length > MAX_QUOTED) text = writeJson(cut(body, to));
  return keepEnds(text, MAX_QUOTED);
}
