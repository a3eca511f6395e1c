import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { readSchema } from "./normalize-schema";
import { admitsType, alternativesOf, conjunctsOf, flatten, unionsOf } from "./schema";

export const MAX_CHARACTERS = 1_000_000;
export const MAX_CHAIN = 100;
const MAX_PROBLEMS = 20;

/** Why a schema cannot be used, by paths inside it. Nothing is compiled, so it is cheap. */
export function schemaProblems(written: JsonObject, role: "input" | "output"): FieldProblem[] {
  const { schema, problems, references } = readSchema(written);
  if (problems.length > 0) return problems.slice(0, MAX_PROBLEMS);
  if (JSON.stringify(written).length > MAX_CHARACTERS) {
    return [sayAt("", "schema.too_long")];
  }

  const lengths = new Map<JsonObject, number>();
  for (const [node, path] of references) {
    if (chainLength(node, lengths, 0) <= MAX_CHAIN) continue;
    return [sayAt(path, "schema.reference_loops", { max: MAX_CHAIN })];
  }

  if (role === "input" && !mayBeObject(schema)) {
    return [sayAt(schema.type === undefined ? "" : "type", "schema.not_object")];
  }
  return [];
}

/** The longest run of schemas that all apply to one value. It is infinite in a loop. */
function chainLength(node: JsonObject, lengths: Map<JsonObject, number>, depth: number): number {
  const known = lengths.get(node);
  if (known !== undefined) return known;
  if (depth > MAX_CHAIN) return Number.POSITIVE_INFINITY;
  lengths.set(node, Number.POSITIVE_INFINITY);
  const next = [...conjunctsOf(node), ...alternativesOf(node), node.not, node.if].filter(isJsonObject);
  const length = 1 + Math.max(0, ...next.map((schema) => chainLength(schema, lengths, depth + 1)));
  lengths.set(node, length);
  return length;
}

function mayBeObject(schema: JsonObject): boolean {
  const nodes = flatten([schema]);
  return (
    admitsType(nodes, "object") &&
    nodes
      .flatMap(unionsOf)
      .every((branches) => branches.some((branch) => admitsType(flatten([branch]), "object")))
  );
}
