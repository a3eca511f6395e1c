import { Unreadable } from "@/lib/formats/folder/unreadable";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/text";
import { PatternChecker } from "@/lib/skills/schemas/pattern-checker";
import { SCHEMA_LISTS, SCHEMA_MAPS, SINGLE_SCHEMAS, stringList } from "@/lib/skills/schemas/schema";
import { objectIn, objectsIn, textIn } from "./loose";
import { brokenReference, pointedAt } from "./pointer";

export const MAX_SCHEMA_PARTS = 5_000;
export const MAX_SCHEMA_CHARACTERS = 400_000;
const MAX_BRANCHES = 500;
const MAX_HOPS = 50;
/** Each use of a reference reads its target again. */
const MAX_KEYWORDS_FOLLOWED = 500_000;

const KEPT = new Set(
  `type enum const format title nullable deprecated required dependentRequired uniqueItems multipleOf minimum maximum
   exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minProperties maxProperties x-sensitive`.split(
    /\s+/,
  ),
);
const hasParts = (key: string): boolean =>
  SINGLE_SCHEMAS.has(key) || SCHEMA_LISTS.has(key) || SCHEMA_MAPS.has(key) || key === "$ref";

/** A default is only told to the model. Filled in, it would overwrite what an update meant to leave alone. */
function describe({ description, default: byDefault, example, examples }: JsonObject): JsonObject {
  const note = byDefault === undefined || byDefault === null ? "" : `Default: ${JSON.stringify(byDefault)}.`;
  const text = [textIn(description), note.length <= 100 && note].filter(Boolean).join(" ");
  const sample = example ?? (Array.isArray(examples) ? examples[0] : undefined);
  const isShort = sample !== undefined && typeof sample !== "object" && String(sample).length <= 80;
  return { ...(text && { description: shorten(text, 4_000) }), ...(isShort && { examples: [sample] }) };
}

/** Copies the schemas of one operation out of its document, as JSON Schema for a request. */
export class SchemaCopier {
  readonly #document: JsonObject;
  readonly #names = new Map<JsonObject, string>();
  readonly #taken = new Set<string>();
  readonly #patterns = new PatternChecker();
  #parts = 0;
  #characters = 0;
  #keywordsFollowed = 0;
  /** Some deep part was left open, to keep the schema within its limits. */
  wasCut = false;

  constructor(document: JsonObject) {
    this.#document = document;
  }

  /** The schema behind any references, with the keywords that stood beside them. */
  follow(schema: Json | undefined): JsonObject {
    let node = objectIn(schema);
    for (let hops = 0; typeof node.$ref === "string" && hops < MAX_HOPS; hops++) {
      const { $ref, ...beside } = node;
      node = { ...this.#target($ref), ...beside };
      this.#keywordsFollowed += Object.keys(node).length;
      if (this.#keywordsFollowed > MAX_KEYWORDS_FOLLOWED)
        throw new Unreadable("Its schemas' references lead to too many keywords. Simplify them.");
    }
    return node;
  }

  isReadOnly(schema: Json): boolean {
    return this.follow(schema).readOnly === true;
  }

  copy(schema: Json | undefined): JsonObject {
    const written = objectIn(schema);
    this.#parts += 1;
    if (this.#parts > MAX_SCHEMA_PARTS || this.#characters > MAX_SCHEMA_CHARACTERS) {
      this.wasCut = true;
      return {};
    }
    if (typeof written.$ref !== "string") return this.#copyKeywords(written);
    const followed = this.follow(written);
    if (!Object.keys(followed).some(hasParts)) return this.#copyKeywords(followed);
    return { $ref: `#/$defs/${this.#nameOf(written.$ref)}`, ...this.#copyKeywords(written) };
  }

  /** What the copies refer to, nearest first. */
  definitions(): JsonObject {
    const definitions: [string, Json][] = [];
    // Copying one may add others, and a Map's iterator reaches those too.
    for (const [target, name] of this.#names) definitions.push([name, this.copy(target)]);
    return Object.fromEntries(definitions);
  }

  #target(reference: string): JsonObject {
    const target = pointedAt(this.#document, reference);
    if (target === undefined) throw brokenReference(reference);
    return objectIn(target);
  }

  #nameOf(reference: string): string {
    const target = this.#target(reference);
    let name = this.#names.get(target);
    if (name === undefined) {
      name = (reference.split("/").at(-1) ?? "").replace(/[^\w.-]|^_/g, "-").slice(0, 100);
      while (this.#taken.has(name)) name += `_${this.#taken.size}`;
      this.#names.set(target, name);
      this.#taken.add(name);
    }
    return name;
  }

  #copyKeywords(written: JsonObject): JsonObject {
    const node = {
      ...Object.fromEntries(Object.entries(written).filter(([key]) => KEPT.has(key))),
      ...describe(written),
    };
    if (written.pattern !== undefined && !this.#patterns.problemWith(written.pattern))
      node.pattern = written.pattern;
    if (written["x-nullable"] === true) node.nullable = true;
    if (written.format === "password") node["x-sensitive"] = true;
    if (written.type === "file") node.type = "string";
    if (!Array.isArray(node.required)) delete node.required;
    this.#characters += JSON.stringify(node).length;

    for (const [keyword, value] of Object.entries(written)) {
      if (SINGLE_SCHEMAS.has(keyword)) node[keyword] = typeof value === "boolean" ? value : this.copy(value);
      else if (SCHEMA_MAPS.has(keyword)) node[keyword] = this.#copyFields(objectIn(value));
      else if (SCHEMA_LISTS.has(keyword) && objectsIn(value).length <= MAX_BRANCHES) {
        // Published branches often overlap, and then `oneOf` would refuse what the service accepts.
        const key = keyword === "oneOf" && !written.anyOf ? "anyOf" : keyword;
        node[key] = objectsIn(value).map((branch) => this.copy(branch));
      }
    }
    if (node.required) {
      const fields = objectIn(written.properties);
      node.required = stringList(node.required).filter((name) => !this.isReadOnly(fields[name] ?? {}));
    }
    return node;
  }

  #copyFields(fields: JsonObject): JsonObject {
    const sent = Object.entries(fields).filter(
      ([, field]) => !isJsonObject(field) || !this.isReadOnly(field),
    );
    this.#characters += sent.reduce((sum, [name]) => sum + name.length + 6, 0);
    return Object.fromEntries(sent.map(([name, field]) => [name, this.copy(field)]));
  }
}
