import { isJsonObject, type Json, type JsonObject, nestsDeeperThan } from "@/lib/platform/json";
import { type Message, say, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { type Place, type ReferenceFinder, referenceFinder } from "./find-references";
import { PatternChecker } from "./pattern-checker";
import { linkReference, SCHEMA_LISTS, SCHEMA_MAPS, type Schema, SINGLE_SCHEMAS, stringList } from "./schema";
import { readTypeName } from "./type-names";
import { upgradeKeywords } from "./upgrade-keywords";

export const MAX_NESTING = 100;
export const MAX_NODES = 10_000;
export const MAX_BRANCHES = 500;
const REPLACED = new Set(
  "id definitions components dependencies additionalItems extends divisibleBy nullable discriminator".split(
    " ",
  ),
);
const NOTES = new Set(["title", "description", "default", "x-sensitive"]);

export type Normalized = {
  schema: JsonObject;
  /** What could not be read. It is left out of `schema`. */
  problems: FieldProblem[];
  /** Each node that has a `$ref`, and where that was written. */
  references: Map<JsonObject, string>;
};

const results = new WeakMap<JsonObject, Normalized>();

/** A schema of any draft as 2020-12, with no ids, and with each `$ref` to `#` or into the root's `$defs`. */
export function normalizeSchema(schema: JsonObject): JsonObject {
  return readSchema(schema).schema;
}

export function readSchema(schema: JsonObject): Normalized {
  let result = results.get(schema);
  if (!result) {
    result = new Normalizer(schema).run();
    results.set(schema, result);
  }
  return result;
}

class Normalizer {
  private readonly root: JsonObject;
  private readonly problems: FieldProblem[] = [];
  private readonly references = new Map<JsonObject, string>();
  private readonly definitions = new Map<string, Place>();
  private readonly names = new Map<Json, string>();
  private readonly patterns = new PatternChecker();
  private find: ReferenceFinder | undefined;
  private nodes = 0;

  constructor(root: JsonObject) {
    this.root = root;
  }

  run(): Normalized {
    const { problems, references } = this;
    if (nestsDeeperThan(this.root, MAX_NESTING)) {
      this.report([], say("schema.too_deep", { max: MAX_NESTING }));
      return { schema: {}, problems, references };
    }
    const schema = this.convertObject(this.root, []);
    const targets = new Map<Json | undefined, Schema>([["#", schema]]);
    const definitions: [string, Schema][] = [];
    // Converting one definition may add others, and a Map's iterator reaches those too.
    for (const [name, { node, path }] of this.definitions) {
      const definition = this.convert(node, path);
      definitions.push([name, definition]);
      targets.set(`#/$defs/${name}`, definition);
    }
    if (definitions.length > 0) schema.$defs = Object.fromEntries(definitions);
    for (const node of references.keys()) linkReference(node, targets.get(node.$ref) ?? true);
    return { schema, problems, references };
  }

  private report(path: string[], message: Message): void {
    this.problems.push(sayAt(path.join("."), message));
  }

  private convert(written: Json, path: string[]): Schema {
    this.nodes += 1;
    if (this.nodes === MAX_NODES) this.report([], say("schema.too_many_parts", { max: MAX_NODES }));
    if (this.nodes >= MAX_NODES) return true;
    if (typeof written === "boolean") return written;
    if (isJsonObject(written)) return this.convertObject(written, path);
    if (typeof written === "string" && readTypeName(written))
      return this.convertObject({ type: written }, path);
    this.report(path, say("schema.not_a_schema"));
    return {};
  }

  private convertObject(written: JsonObject, path: string[]): JsonObject {
    const upgraded = upgradeKeywords(written, (keyword, message) => this.report([...path, keyword], message));
    const node: JsonObject = {};
    for (const [keyword, value] of Object.entries(upgraded)) {
      if (keyword.startsWith("$") || keyword === "__proto__" || REPLACED.has(keyword)) continue;
      const converted = this.convertKeyword(keyword, value, [...path, keyword]);
      if (converted !== undefined) node[keyword] = converted;
    }
    const reference = this.convertReference(written, [...path, "$ref"]);
    if (reference !== undefined) {
      node.$ref = reference;
      this.references.set(node, [...path, "$ref"].join("."));
    }
    return written.nullable === true || written["x-nullable"] === true ? allowNull(node) : node;
  }

  private convertKeyword(keyword: string, value: Json, path: string[]): Json | undefined {
    if (SINGLE_SCHEMAS.has(keyword)) return this.convert(value, path);
    if (keyword === "pattern") return this.checkPattern(value, path) ? value : undefined;
    if (SCHEMA_LISTS.has(keyword)) {
      if (Array.isArray(value) && value.length <= MAX_BRANCHES) {
        return value.length > 0
          ? value.map((item, index) => this.convert(item, [...path, String(index)]))
          : undefined;
      }
      this.report(path, say("schema.not_a_list", { max: MAX_BRANCHES }));
      return undefined;
    }
    if (SCHEMA_MAPS.has(keyword)) return this.convertMap(keyword, value, path);
    if (keyword === "uniqueItems") return value === true || value === "true";
    if (["default", "const", "enum", "required", "dependentRequired"].includes(keyword)) return value;
    // Ajv looks for ids inside unknown keywords too.
    return typeof value === "object" && /"\$\w+":/.test(JSON.stringify(value)) ? undefined : value;
  }

  private convertMap(keyword: string, value: Json, path: string[]): JsonObject | undefined {
    // PHP writes an empty map as [].
    if (Array.isArray(value) && value.length === 0) return {};
    if (!isJsonObject(value)) {
      this.report(path, say("schema.not_a_map"));
      return undefined;
    }
    if (Object.hasOwn(value, "__proto__")) this.report([...path, "__proto__"], say("schema.reserved_name"));
    return Object.fromEntries(
      Object.entries(value)
        .filter(([key]) => keyword !== "patternProperties" || this.checkPattern(key, [...path, key]))
        .map(([key, item]) => [key, this.convert(item, [...path, key])]),
    );
  }

  private checkPattern(pattern: Json, path: string[]): boolean {
    const problem = this.patterns.problemWith(pattern);
    if (problem) this.report(path, problem);
    return !problem;
  }

  private convertReference(written: JsonObject, path: string[]): string | undefined {
    const reference = written.$ref ?? written.$dynamicRef ?? written.$recursiveRef;
    if (reference === undefined) return undefined;
    this.find ??= referenceFinder(this.root);
    const place = typeof reference === "string" ? this.find(written, reference) : undefined;
    if (!place) {
      const isLocal = typeof reference !== "string" || reference.startsWith("#");
      this.report(
        path,
        say("schema.bad_reference", { reference: JSON.stringify(reference).slice(0, 200), isLocal }),
      );
      return undefined;
    }
    if (place.node === this.root) return "#";
    let name = this.names.get(place.node);
    if (name === undefined) {
      name = (place.path.at(-1) ?? "").replace(/[^\w.-]/g, "_");
      while (this.definitions.has(name)) name += `_${this.definitions.size}`;
      this.names.set(place.node, name);
      this.definitions.set(name, place);
    }
    return `#/$defs/${name}`;
  }
}

function allowNull(node: JsonObject): JsonObject {
  if (["$ref", "allOf", "anyOf", "oneOf", "const"].some((keyword) => keyword in node)) {
    const notes = Object.entries(node).filter(([keyword]) => NOTES.has(keyword));
    for (const [keyword] of notes) delete node[keyword];
    return { ...Object.fromEntries(notes), anyOf: [node, { type: "null" }] };
  }
  if (node.type !== undefined) node.type = [...new Set([...stringList(node.type), "null"])];
  if (Array.isArray(node.enum) && !node.enum.includes(null)) node.enum = [...node.enum, null];
  return node;
}
