"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { bindSkills } from "@/lib/authoring/executors/bind-skills";

export async function bindSkillsAction(input: InputOf<typeof bindSkills>): ResultOf<typeof bindSkills> {
  return perform(bindSkills, input);
}
