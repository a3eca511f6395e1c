import type { JsonObject } from "@/lib/platform/json";
import { stringList } from "@/lib/skills/schemas/schema";
import type { FieldStyle } from "@/lib/skills/steps/http-styles";
import type { SchemaCopier } from "./copy-schemas";
import { flagIn, objectsIn, textIn } from "./loose";

const BY_NAME = new Map<string, FieldStyle>([
  ["csv", "comma"],
  ["ssv", "space"],
  ["tsv", "tab"],
  ["pipes", "pipe"],
  ["spaceDelimited", "space"],
  ["pipeDelimited", "pipe"],
]);

export function mayBe(type: "array" | "object", schema: JsonObject, schemas: SchemaCopier): boolean {
  const branches = [schema.anyOf, schema.oneOf, schema.allOf].flatMap(objectsIn);
  const telling = type === "array" ? "items" : "properties";
  return [schema, ...branches.map((branch) => schemas.follow(branch))].some(
    (node) => stringList(node.type).includes(type) || telling in node,
  );
}

/** How a field of a query or a form is written. Undefined for the step's own way, where a list repeats its name. */
export function chooseStyle(
  rules: JsonObject,
  schema: JsonObject,
  schemas: SchemaCopier,
): FieldStyle | undefined {
  const isObject = mayBe("object", schema, schemas);
  if (!isObject && !mayBe("array", schema, schemas)) return undefined;
  if (rules.collectionFormat) return BY_NAME.get(textIn(rules.collectionFormat));
  const style = textIn(rules.style) || "form";
  if (style === "deepObject") return "deep";
  if (!(flagIn(rules.explode) ?? style === "form")) return BY_NAME.get(style) ?? "comma";
  return isObject ? "fields" : undefined;
}
