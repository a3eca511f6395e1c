import type { Json, JsonObject } from "@/lib/platform/json";
import { stringList } from "@/lib/skills/schemas/schema";
import { flagIn, objectIn, objectsIn } from "./loose";
import { pointedAt } from "./pointer";

const MAX_PARTS = 200;

/** Finds the fields that only answers have. One part of a schema may mark a field that another part requires. */
export class ReadOnlyFields {
  readonly #document: JsonObject;
  readonly #count: (keywords: number) => void;
  readonly #declared = new Map<JsonObject, string[]>();

  /** `count` is told how many keywords were read, and throws once that is too many. */
  constructor(document: JsonObject, count: (keywords: number) => void) {
    this.#count = count;
    this.#document = document;
  }

  isReadOnly(schema: Json): boolean {
    return (
      flagIn(this.#partsOf(objectIn(schema), ["allOf"]).find((part) => "readOnly" in part)?.readOnly) ?? false
    );
  }

  namesIn(schema: JsonObject): string[] {
    return this.#partsOf(schema, ["allOf"]).flatMap((part) => this.#declaredBy(part));
  }

  /** Those of `names` that a schema would ask for, if it stood alone. */
  askedFor(schema: JsonObject, names: ReadonlySet<string>): string[] {
    if (names.size === 0) return [];
    const own = new Set(this.namesIn(schema));
    const asked = this.#partsOf(schema, ["allOf", "anyOf", "oneOf"]).flatMap((part) => [
      ...stringList(part.required),
      ...Object.keys(objectIn(part.properties)),
    ]);
    this.#count(asked.length);
    return [...new Set(asked.filter((name) => names.has(name) && !own.has(name)))].sort();
  }

  #declaredBy(part: JsonObject): string[] {
    const names =
      this.#declared.get(part) ??
      Object.entries(objectIn(part.properties)).flatMap(([name, field]) =>
        this.isReadOnly(field) ? [name] : [],
      );
    this.#declared.set(part, names);
    this.#count(names.length);
    return names;
  }

  #partsOf(schema: JsonObject, keywords: string[]): JsonObject[] {
    const parts = new Set([schema]);
    // A Set's iterator reaches what is added on the way.
    for (const part of parts) {
      if (parts.size >= MAX_PARTS) break;
      if (typeof part.$ref === "string") parts.add(objectIn(pointedAt(this.#document, part.$ref)));
      const branches = keywords.flatMap((keyword) => objectsIn(part[keyword]));
      this.#count(branches.length + (part.$ref ? 1 : 0));
      for (const branch of branches.slice(0, MAX_PARTS)) parts.add(branch);
    }
    return [...parts];
  }
}
