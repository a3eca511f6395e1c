import type { SkillDefinition } from "@/lib/skills/document";
import { readDocument } from "@/lib/skills/read-document";
import { schemaProblems } from "@/lib/skills/schemas/schema-problems";
import { type Merge, mergeInTurn } from "./merge-in-turn";

/** Undefined where it takes a person: the two conflict, or together make a document that could not be saved. */
export function mergeCleanly(mine: SkillDefinition, merge: Merge): SkillDefinition | undefined {
  const { merged, conflicts } = mergeInTurn(mine, [merge]);
  const read = readDocument(merged);
  if (conflicts.length > 0 || !read.ok) return undefined;
  const { input_schema, output_schema } = read.value;
  const problems = [
    ...schemaProblems(input_schema, "input"),
    ...(output_schema ? schemaProblems(output_schema, "output") : []),
  ];
  return problems.length === 0 ? read.value : undefined;
}
