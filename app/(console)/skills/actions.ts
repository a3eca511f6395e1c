"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { catchUpVersion } from "@/lib/authoring/catch-up-version";
import { openSkill } from "@/lib/authoring/open-skill";
import { publishVersion } from "@/lib/authoring/publish-version";
import { reopenSkill } from "@/lib/authoring/reopen-skill";
import { reviewSkill } from "@/lib/authoring/review-skill";
import { saveAccess } from "@/lib/authoring/save-access";
import { saveSkill } from "@/lib/authoring/save-skill";
import { setSkillState } from "@/lib/skills/set-skill-state";

export async function openSkillAction(input: InputOf<typeof openSkill>): ResultOf<typeof openSkill> {
  return perform(openSkill, input);
}

export async function reopenSkillAction(input: InputOf<typeof reopenSkill>): ResultOf<typeof reopenSkill> {
  return perform(reopenSkill, input);
}

export async function catchUpVersionAction(
  input: InputOf<typeof catchUpVersion>,
): ResultOf<typeof catchUpVersion> {
  return perform(catchUpVersion, input);
}

export async function reviewSkillAction(input: InputOf<typeof reviewSkill>): ResultOf<typeof reviewSkill> {
  return perform(reviewSkill, input);
}

export async function saveSkillAction(input: InputOf<typeof saveSkill>): ResultOf<typeof saveSkill> {
  return perform(saveSkill, input);
}

export async function publishVersionAction(
  input: InputOf<typeof publishVersion>,
): ResultOf<typeof publishVersion> {
  return perform(publishVersion, input);
}

export async function setSkillStateAction(
  input: InputOf<typeof setSkillState>,
): ResultOf<typeof setSkillState> {
  return perform(setSkillState, input);
}

export async function saveAccessAction(input: InputOf<typeof saveAccess>): ResultOf<typeof saveAccess> {
  return perform(saveAccess, input);
}
