"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { testSkill } from "@/lib/authoring/test-skill";

export async function testSkillAction(input: InputOf<typeof testSkill>): ResultOf<typeof testSkill> {
  return perform(testSkill, input);
}
