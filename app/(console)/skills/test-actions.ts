"use server";

import { serverAction } from "@/app/_server/perform";
import { testSkill } from "@/lib/authoring/test-skill";

export const testSkillAction = serverAction(testSkill);
