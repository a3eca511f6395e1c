"use server";

import { serverAction } from "@/app/_server/perform";
import { bindSkills } from "@/lib/authoring/executors/bind-skills";

export const bindSkillsAction = serverAction(bindSkills);
