import { omit, uniqBy, zip } from "es-toolkit";
import { writeJson } from "@/lib/platform/exact-json";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { placeholderFor, placeholderInput } from "@/lib/routing/example-input";
import type { SkillDefinition } from "@/lib/skills/document";
import { accepts } from "@/lib/skills/schemas/accepts";
import { checking } from "@/lib/skills/schemas/checking";
import { fieldSchemas, itemSchemas } from "@/lib/skills/schemas/child-schemas";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import { declaredBy, flatten, membersOf, type Schema } from "@/lib/skills/schemas/schema";
import { isScriptCall } from "@/lib/skills/scripts/script-call";

export const MAX_MADE_UP = 50;
const MAX_WRITTEN = 20;
const MAX_FIELDS = 20;
const MAX_DEPTH = 3;

/** One of each list in turn, so that a long list leaves room for the others. */
function interleaved<Item>(lists: Item[][]): Item[] {
  return lists.length === 0
    ? []
    : zip(...lists)
        .flat()
        .filter((item) => item !== undefined);
}

/** Values in place of `usual`, on which code tends to slip. The schema may refuse some of them. */
function edgesOf(schemas: Schema[], usual: Json, depth: number): Json[] {
  const nodes = flatten(schemas);
  const members = nodes.flatMap((node) => membersOf(node) ?? []);
  if (members.length > 0 || depth > MAX_DEPTH) return members.slice(0, MAX_MADE_UP);
  if (typeof usual === "boolean") return [true, false];
  if (typeof usual === "string") return ["", "Zoë O'Neil 周 & co/2"];
  if (typeof usual === "number")
    return [
      ...nodes.flatMap(({ minimum, maximum }) => [minimum, maximum].filter((n) => n !== undefined)),
      0,
      -1,
      0.5,
    ];
  if (Array.isArray(usual)) {
    const [first = placeholderFor(itemSchemas(nodes, 0)), ...rest] = usual;
    return [
      [],
      [first, first],
      ...edgesOf(itemSchemas(nodes, 0), first, depth + 1).map((item) => [item, ...rest]),
    ];
  }
  if (!isJsonObject(usual)) return [];
  const byField = declaredBy(nodes)
    .slice(0, MAX_FIELDS)
    .map((key): Json[] => {
      const field = fieldSchemas(nodes, key);
      const value = Object.hasOwn(usual, key) ? (usual[key] ?? null) : placeholderFor(field);
      const values = [value, ...edgesOf(field, value, depth + 1)];
      return [omit(usual, [key]), ...values.map((each) => ({ ...usual, [key]: each }))];
    });
  return interleaved(byField).slice(0, MAX_MADE_UP * 4);
}

/** Inputs that stable's schema takes: both versions' examples and tests, then one of them with one value changed. */
export function makeUpInputs(base: SkillDefinition, candidate: SkillDefinition): JsonObject[] {
  const schema = normalizeSchema(base.input_schema);
  const fits = (input: Json): input is JsonObject =>
    isJsonObject(input) && !isScriptCall(input) && checking(() => accepts(schema, input));
  const written = [base, candidate]
    .flatMap(({ examples, tests }) => [...examples, ...tests].map(({ input }): Json => input))
    .filter(fits);
  const usual = written[0] ?? placeholderInput(base.input_schema);
  const edges = checking(() => edgesOf([schema], usual, 0)).filter(fits);
  return uniqBy([...uniqBy(written, (input) => writeJson(input)).slice(0, MAX_WRITTEN), ...edges], (input) =>
    writeJson(input),
  ).slice(0, MAX_MADE_UP);
}
