import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { requireSkill, requireVersion } from "./find-skill";
import { skillSummarySchema, summarise } from "./list-skills";
import { storedDefinition } from "./read-document";

export const skillOutlineSchema = skillSummarySchema.extend({
  input_schema: z.unknown().optional().describe("The stable version's."),
  output_schema: z.unknown().optional(),
});

export type SkillOutline = z.output<typeof skillOutlineSchema>;

/** What every team may see of a skill: whose it is, and what an agent that has it would be told. */
export const getSkillOutline = verb({
  access: "library:read",
  scope: "open",
  input: z.object({ name: nameSchema }),
  run: async ({ db }: Platform, _actor, { name }): Promise<SkillOutline> => {
    const skill = await requireSkill(db, name);
    const stable = skill.stable ? storedDefinition(await requireVersion(db, skill)) : undefined;
    return { ...summarise(skill), input_schema: stable?.input_schema, output_schema: stable?.output_schema };
  },
});
