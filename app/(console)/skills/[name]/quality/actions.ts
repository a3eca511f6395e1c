"use server";

import { serverAction } from "@/app/_server/perform";
import { retestSkill } from "@/lib/insights/quality/retest-skill";

export const retestSkillAction = serverAction(retestSkill);
