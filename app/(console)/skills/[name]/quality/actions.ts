"use server";

import { type InputOf, perform, type ResultOf } from "@/app/_server/perform";
import { retestSkill } from "@/lib/insights/quality/retest-skill";

export async function retestSkillAction(input: InputOf<typeof retestSkill>): ResultOf<typeof retestSkill> {
  return perform(retestSkill, input);
}
