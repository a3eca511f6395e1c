import { z } from "zod";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { anyJson, jsonObject, MAX_TIMEOUT_MS, type SkillDefinition } from "./document";
import { withLongExpressions } from "./long-literals";

/** Marks the version in a redirected call's record, which tells who still uses the old name. */
export const REDIRECTED = "+redirect";

export const redirectSchema = z.object({
  successor: nameSchema,
  input: jsonObject
    .overwrite(withLongExpressions)
    .optional()
    .describe("A template for the successor's input. By default the input as it is."),
  output: anyJson
    .overwrite(withLongExpressions)
    .optional()
    .describe("A template for the answer, which reads steps.successor. By default that as it is."),
});

/** A `merged` skill is archived, so it is in no list or search, and yet its name answers. */
export type Redirect = z.output<typeof redirectSchema> & { merged?: true };

export function redirectOf({ redirect }: { redirect: string | null }): Redirect | undefined {
  return redirect === null ? undefined : (JSON.parse(redirect) as Redirect);
}

/** Only undoing the merge also takes the triggers back from its target. */
export function refuseIfMerged(skill: { name: string; redirect: string | null }): void {
  const redirect = redirectOf(skill);
  if (!redirect?.merged) return;
  throw new Refusal(409, "skill.merged", { name: skill.name, successor: redirect.successor });
}

/** A deprecated skill is one step that calls its successor, whose effect, approval and roles then bind it. */
export function redirectingDefinition(
  old: SkillDefinition,
  { successor, input, output }: Redirect,
): SkillDefinition {
  return {
    ...old,
    description: `Deprecated: use ${successor} instead. ${old.description}`,
    steps: [{ id: "successor", action: "skill", params: { name: successor, input: input ?? "{{ input }}" } }],
    result: output,
    output_schema: output === undefined ? undefined : old.output_schema,
    shared_files: undefined,
    effect: undefined,
    approval: undefined,
    capabilities: {},
    depends_on: [],
    timeout_ms: MAX_TIMEOUT_MS,
  };
}
