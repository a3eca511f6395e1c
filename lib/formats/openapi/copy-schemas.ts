import { Unreadable } from "@/lib/formats/folder/unreadable";
import type { Json, JsonObject } from "@/lib/platform/json";
import { isJsonContainer } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { asDeclared } from "@/lib/skills/schemas/as-declared";
import { PatternChecker } from "@/lib/skills/schemas/pattern-checker";
import { SCHEMA_LISTS, SCHEMA_MAPS, SINGLE_SCHEMAS, stringList } from "@/lib/skills/schemas/schema";
import { objectIn, objectsIn, textIn } from "./loose";
import { brokenReference, pointedAt } from "./pointer";
import { ReadOnlyFields } from "./read-only-fields";

export const MAX_SCHEMA_PARTS = 5_000;
export const MAX_SCHEMA_CHARACTERS = 400_000;
const MAX_BRANCHES = 500;
const MAX_HOPS = 50;
/** Each use of a reference reads its target again. */
export const MAX_KEYWORDS_FOLLOWED = 500_000;

const KEPT = new Set(
  `type enum const format title nullable deprecated required dependentRequired uniqueItems multipleOf minimum maximum
   exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minProperties maxProperties x-sensitive`.split(
    /\s+/,
  ),
);
/** These describe the same value as the schema that holds them. */
const SAME_VALUE = new Set(["allOf", "anyOf", "oneOf", "then", "else"]);
const NO_FIELDS: ReadonlySet<string> = new Set();

/** A referenced schema, less the fields that are read-only where it is used. */
type Definition = { target: JsonObject; without: string[] };

const hasParts = (key: string): boolean =>
  SINGLE_SCHEMAS.has(key) || SCHEMA_LISTS.has(key) || SCHEMA_MAPS.has(key) || key === "$ref";

/** A default is only told to the model. Filled in, it would overwrite what an update meant to leave alone. */
function describe({ description, default: byDefault, example, examples }: JsonObject): JsonObject {
  const note = byDefault === undefined || byDefault === null ? "" : `Default: ${JSON.stringify(byDefault)}.`;
  const text = [textIn(description), note.length <= 100 && note].filter(Boolean).join(" ");
  const sample = example ?? (Array.isArray(examples) ? examples[0] : undefined);
  const isShort =
    sample !== undefined && sample !== null && !isJsonContainer(sample) && String(sample).length <= 80;
  return { ...(text && { description: shorten(text, 4_000) }), ...(isShort && { examples: [sample] }) };
}

/** Copies the schemas of one operation out of its document, as JSON Schema for a request. */
export class SchemaCopier {
  readonly #document: JsonObject;
  readonly #readOnly: ReadOnlyFields;
  readonly #names = new Map<JsonObject, Map<string, string>>();
  readonly #definitions = new Map<string, Definition>();
  readonly #patterns = new PatternChecker();
  #parts = 0;
  #characters = 0;
  #keywordsFollowed = 0;
  /** Some deep part was left open, to keep the schema within its limits. */
  wasCut = false;
  /** In a merge patch, null removes a field, so every field takes it. */
  isMergePatch = false;

  constructor(document: JsonObject) {
    this.#document = document;
    this.#readOnly = new ReadOnlyFields(document, (keywords) => this.#count(keywords));
  }

  /** The schema behind any references, with the keywords that stood beside them. */
  follow(schema: Json | undefined): JsonObject {
    let node = objectIn(schema);
    for (let hops = 0; typeof node.$ref === "string" && hops < MAX_HOPS; hops++) {
      const { $ref, ...beside } = node;
      node = { ...this.#target($ref), ...beside };
      this.#count(Object.keys(node).length);
    }
    return node;
  }

  isReadOnly(schema: Json): boolean {
    return this.#readOnly.isReadOnly(schema);
  }

  copyField(schema: Json | undefined): JsonObject {
    const copy = this.copy(schema);
    return this.isMergePatch ? { ...copy, nullable: true } : copy;
  }

  /** `without`: the fields that the schemas around this one mark as read-only. */
  copy(schema: Json | undefined, without = NO_FIELDS): JsonObject {
    const written = objectIn(schema);
    this.#parts += 1;
    if (this.#parts > MAX_SCHEMA_PARTS || this.#characters > MAX_SCHEMA_CHARACTERS) {
      this.wasCut = true;
      return {};
    }
    if (typeof written.$ref !== "string") return this.#copyKeywords(written, without);
    const followed = this.follow(written);
    if (!Object.keys(followed).some(hasParts)) return this.#copyKeywords(followed, without);
    const name = this.#nameOf(written.$ref, new Set([...without, ...this.#readOnly.namesIn(written)]));
    return { $ref: `#/$defs/${name}`, ...this.#copyKeywords(written, without) };
  }

  /** What the copies refer to, nearest first. */
  definitions(): JsonObject {
    const definitions: [string, Json][] = [];
    // Copying one may add others, and a Map's iterator reaches those too.
    for (const [name, { target, without }] of this.#definitions)
      definitions.push([name, this.copy(target, new Set(without))]);
    return Object.fromEntries(definitions);
  }

  #count(keywords: number): void {
    this.#keywordsFollowed += keywords;
    if (this.#keywordsFollowed > MAX_KEYWORDS_FOLLOWED) throw new Unreadable("openapi.too_many_keywords");
  }

  #target(reference: string): JsonObject {
    const target = pointedAt(this.#document, reference);
    if (target === undefined) throw brokenReference(reference);
    return objectIn(target);
  }

  #nameOf(reference: string, readOnly: ReadonlySet<string>): string {
    const target = this.#target(reference);
    const without = this.#readOnly.askedFor(target, readOnly);
    const variants = this.#names.get(target) ?? new Map<string, string>();
    const variant = JSON.stringify(without);
    let name = variants.get(variant);
    if (name === undefined) {
      name = (reference.split("/").at(-1) ?? "").replace(/[^\w.-]|^_/g, "-").slice(0, 100);
      while (this.#definitions.has(name)) name += `_${this.#definitions.size}`;
      this.#names.set(target, variants.set(variant, name));
      this.#definitions.set(name, { target, without });
    }
    return name;
  }

  #copyKeywords(written: JsonObject, without: ReadonlySet<string>): JsonObject {
    const readOnly = new Set([...without, ...this.#readOnly.namesIn(written)]);
    const node = {
      ...Object.fromEntries(Object.entries(written).filter(([key]) => KEPT.has(key))),
      ...describe(written),
    };
    if (written.pattern !== undefined && !this.#patterns.problemWith(written.pattern))
      node.pattern = written.pattern;
    if (written["x-nullable"] === true) node.nullable = true;
    if (written.format === "password") node["x-sensitive"] = true;
    if (written.type === "file") node.type = "string";
    if (Array.isArray(node.enum))
      node.enum = [...new Set(node.enum.map((member) => asDeclared(member, node)))];
    if (node.const !== undefined) node.const = asDeclared(node.const, node);
    if (Array.isArray(node.required))
      node.required = stringList(node.required).filter((name) => !readOnly.has(name));
    else delete node.required;
    this.#characters += JSON.stringify(node).length;

    for (const [keyword, value] of Object.entries(written)) {
      const inherited = SAME_VALUE.has(keyword) ? readOnly : NO_FIELDS;
      if (SINGLE_SCHEMAS.has(keyword) && typeof value === "boolean") node[keyword] = value;
      else if (keyword === "additionalProperties") node[keyword] = this.copyField(value);
      else if (SINGLE_SCHEMAS.has(keyword)) node[keyword] = this.copy(value, inherited);
      else if (SCHEMA_MAPS.has(keyword)) node[keyword] = this.#copyFields(objectIn(value), readOnly);
      else if (SCHEMA_LISTS.has(keyword) && objectsIn(value).length <= MAX_BRANCHES) {
        // Published branches often overlap, and then `oneOf` would refuse what the service accepts.
        const key = keyword === "oneOf" && !written.anyOf ? "anyOf" : keyword;
        node[key] = objectsIn(value).map((branch) => this.copy(branch, inherited));
      }
    }
    return node;
  }

  #copyFields(fields: JsonObject, readOnly: ReadonlySet<string>): JsonObject {
    const sent = Object.entries(fields).filter(([name]) => !readOnly.has(name));
    this.#characters += sent.reduce((sum, [name]) => sum + name.length + 6, 0);
    return Object.fromEntries(sent.map(([name, field]) => [name, this.copyField(field)]));
  }
}
