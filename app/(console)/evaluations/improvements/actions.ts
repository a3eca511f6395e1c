"use server";

import { serverAction } from "@/app/_server/perform";
import { getImprovement } from "@/lib/authoring/improve/get-improvement";
import { improveSkill, improveSkills } from "@/lib/authoring/improve/improve-skills";
import { listImprovements } from "@/lib/authoring/improve/list-improvements";
import { saveProposal } from "@/lib/authoring/improve/save-proposal";
import { stopImprovements } from "@/lib/authoring/improve/stop-improvements";

export const improveSkillAction = serverAction(improveSkill);
export const improveSkillsAction = serverAction(improveSkills);
export const stopImprovementsAction = serverAction(stopImprovements);
export const saveProposalAction = serverAction(saveProposal);
export const getImprovementAction = serverAction(getImprovement);
export const listImprovementsAction = serverAction(listImprovements);
