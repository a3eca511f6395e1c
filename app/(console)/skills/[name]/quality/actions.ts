"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { retestSkill } from "@/lib/insights/quality/retest-skill";

export async function retestSkillAction(input: InputOf<typeof retestSkill>): ResultOf<typeof retestSkill> {
  return perform(retestSkill, input);
}
