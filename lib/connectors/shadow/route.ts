import { maxBy } from "es-toolkit";
import { isJsonObject, type Json } from "@/lib/platform/json";
import { leaves } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/shorten";
import type { SkillDefinition } from "@/lib/skills/document";
import { withoutWording } from "@/lib/skills/field-classes";
import { textOf } from "@/lib/skills/text-of";
import { addressOf, type OutboundRequest, operationOf } from "./exchange";

const DATA = "{}";
const MAX_ROUTE = 120;
/** A word that starts a text, a quote, a segment or a value, and whether an expression goes on from it. */
const WRITTEN_WORD = /(?<=^|[/"'`=])([_@~$]?\p{L}[\p{L}\p{N}_.:-]{0,99})(\$\{|\{\{)?/gu;
/** A word that goes on from an expression, as in `{{ input.id }}:cancel`. */
const WRITTEN_END = /(?<=[}"'`])[:;._~-]\p{L}[\p{L}\p{N}_.:-]{0,99}/gu;
const TABLE = /\b(?:into|update|from|table|truncate|call)\s+([\w."]+)/i;
const MAX_QUOTED = 60;

type Vocabulary = { source: string; words: Set<string>; prefixes: string[]; suffixes: string[] };

const vocabularies = new WeakMap<SkillDefinition, Vocabulary>();

function vocabularyOf(definition: SkillDefinition): Vocabulary {
  let known = vocabularies.get(definition);
  if (!known) {
    const texts = leaves(withoutWording(definition)).map(String);
    const found = texts.flatMap((text) => [...text.matchAll(WRITTEN_WORD)]);
    const prefixes = found.flatMap(([, word = "", opening]) => (opening || /[-_]$/.test(word) ? word : []));
    const fields = Object.keys(
      isJsonObject(definition.input_schema.properties) ? definition.input_schema.properties : {},
    );
    known = {
      source: [...texts, ...fields].join("\n"),
      words: new Set(found.map(([, word = ""]) => word)),
      prefixes: [...new Set(prefixes)],
      suffixes: [...new Set(texts.flatMap((text) => text.match(WRITTEN_END) ?? []))],
    };
    vocabularies.set(definition, known);
  }
  return known;
}

function longest(texts: string[]): string {
  return maxBy(texts, ({ length }) => length) ?? "";
}

/** Tells where a request goes from the values that it carries, by the words that some versions' authors wrote. */
export class Routes {
  readonly #vocabularies: Vocabulary[];

  constructor(definitions: SkillDefinition[]) {
    this.#vocabularies = definitions.map(vocabularyOf);
  }

  /** `PUT shop /orders/{}`, `insert db payments`, `email mail`. */
  of(request: OutboundRequest): string {
    return shorten([operationOf(request), this.#placeOf(request)].filter(Boolean).join(" "), MAX_ROUTE);
  }

  /** Some services are told what to do in the query, so its written values count: `GET shop /api?do=cancel`. */
  ofRead(request: OutboundRequest): string {
    const written = this.queryOf(request).filter((entry) => !entry.endsWith(DATA));
    return shorten(this.of(request) + (written.length > 0 ? `?${written.join("&")}` : ""), MAX_ROUTE);
  }

  /** `["do=cancel", "id={}"]` */
  queryOf(request: OutboundRequest): string[] {
    if (request.action !== "http") return [];
    const { query } = request.params;
    const entries: [string, Json][] = [
      ...new URLSearchParams(/\?(.*)/s.exec(addressOf(request))?.[1]),
      ...Object.entries(isJsonObject(query) ? query : {}),
    ];
    return this.#shapesOf(entries);
  }

  /** `["x-target=GetItem", "x-request-id={}"]` */
  headersOf({ params: { headers } }: OutboundRequest): string[] {
    return this.#shapesOf(Object.entries(isJsonObject(headers) ? headers : {}));
  }

  /** A message up to its first value, as far as an author wrote it. */
  writtenStartOf(message: string): string {
    const isWritten = (text: string): boolean =>
      this.#vocabularies.some(({ source }) => source.includes(text));
    if (/\p{L}/u.test(message) && isWritten(message)) return shorten(message, MAX_QUOTED);
    const words = /^\D*/.exec(message.slice(0, MAX_QUOTED))?.[0].split(/(?<=\s)/) ?? [];
    const starts = words.map((_, index) =>
      words
        .slice(0, index + 1)
        .join("")
        .trim(),
    );
    const start = starts.findLast(isWritten);
    return start ? `${start}…` : "";
  }

  #shapesOf(entries: [string, Json][]): string[] {
    return entries
      .map(([name, value]) => `${name}=${typeof value === "string" ? this.#shapeOf(value) : DATA}`)
      .sort();
  }

  #placeOf(request: OutboundRequest): string | undefined {
    if (request.action === "sql")
      return TABLE.exec(textOf(request.params.query))?.[1]?.replaceAll('"', "").toLowerCase();
    if (request.action !== "http") return undefined;
    const path = addressOf(request).replace(/^(\w+:\/\/[^/?]*)?\/?|\?.*/gs, "");
    return path
      .split("/")
      .map((segment) => `/${segment && this.#shapeOf(segment)}`)
      .join("");
  }

  #shapeOf(text: string): string {
    const all = this.#vocabularies;
    if (all.some(({ words }) => words.has(text))) return text;
    const start = longest(all.flatMap(({ prefixes }) => prefixes.filter((each) => text.startsWith(each))));
    const end = longest(all.flatMap(({ suffixes }) => suffixes.filter((each) => text.endsWith(each))));
    return start + DATA + end;
  }
}
