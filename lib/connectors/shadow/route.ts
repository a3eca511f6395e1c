import { isJsonObject, type Json } from "@/lib/platform/json";
import { leaves } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/text";
import type { SkillDefinition } from "@/lib/skills/document";
import { withoutWording } from "@/lib/skills/field-classes";
import { textOf } from "@/lib/skills/text-of";
import { addressOf, type DoorRequest, operationOf } from "./exchange";

const DATA = "{}";
const MAX_ROUTE = 120;
/** A word that starts a text, a quote, a segment or a value, and whether an expression goes on from it. */
const WRITTEN_WORD = /(?<=^|[/"'`=])(\p{L}[\p{L}\p{N}_.:-]{0,99})(\$\{|\{\{)?/gu;
const TABLE = /\b(?:into|update|from|table|truncate|call)\s+([\w."]+)/i;

type Vocabulary = { words: Set<string>; prefixes: string[] };

const vocabularies = new WeakMap<SkillDefinition, Vocabulary>();

function vocabularyOf(definition: SkillDefinition): Vocabulary {
  let known = vocabularies.get(definition);
  if (!known) {
    const found = leaves(withoutWording(definition)).flatMap((text) => [
      ...String(text).matchAll(WRITTEN_WORD),
    ]);
    const prefixes = found.flatMap(([, word = "", opening]) => (opening || /[-_]$/.test(word) ? word : []));
    known = { words: new Set(found.map(([, word = ""]) => word)), prefixes: [...new Set(prefixes)] };
    vocabularies.set(definition, known);
  }
  return known;
}

/** Tells where a request goes from the values that it carries, by the words that some versions' authors wrote. */
export class Routes {
  readonly #vocabularies: Vocabulary[];

  constructor(definitions: SkillDefinition[]) {
    this.#vocabularies = definitions.map(vocabularyOf);
  }

  /** `PUT shop /orders/{}`, `insert db payments`, `email mail`. */
  of(request: DoorRequest): string {
    return shorten([operationOf(request), this.#placeOf(request)].filter(Boolean).join(" "), MAX_ROUTE);
  }

  /** Some services are told what to do in the query, so its written values count: `GET shop /api?do=cancel`. */
  ofRead(request: DoorRequest): string {
    const written = this.queryOf(request).filter((entry) => !entry.endsWith(DATA));
    return shorten(this.of(request) + (written.length > 0 ? `?${written.join("&")}` : ""), MAX_ROUTE);
  }

  /** `["do=cancel", "id={}"]` */
  queryOf(request: DoorRequest): string[] {
    if (request.action !== "http") return [];
    const { query } = request.params;
    const entries: [string, Json][] = [
      ...new URLSearchParams(/\?(.*)/s.exec(addressOf(request))?.[1]),
      ...Object.entries(isJsonObject(query) ? query : {}),
    ];
    return entries
      .map(([name, value]) => `${name}=${typeof value === "string" ? this.#shapeOf(value) : DATA}`)
      .sort();
  }

  #placeOf(request: DoorRequest): string | undefined {
    if (request.action === "sql") return TABLE.exec(textOf(request.params.query))?.[1]?.replaceAll('"', "");
    if (request.action !== "http") return undefined;
    const path = addressOf(request).replace(/^(\w+:\/\/[^/?]*)?\/?|\?.*/gs, "");
    return path
      .split("/")
      .map((segment) => `/${segment && this.#shapeOf(segment)}`)
      .join("");
  }

  #shapeOf(text: string): string {
    if (this.#vocabularies.some(({ words }) => words.has(text))) return text;
    const starts = this.#vocabularies.flatMap(({ prefixes }) =>
      prefixes.filter((each) => text.startsWith(each)),
    );
    return (starts.sort((a, b) => b.length - a.length)[0] ?? "") + DATA;
  }
}
