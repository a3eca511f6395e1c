"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { checkRecentCalls } from "@/lib/authoring/check-recent-calls";
import { decideRollout } from "@/lib/authoring/decide-rollout";
import { deprecateSkill, undeprecateSkill } from "@/lib/authoring/deprecate-skill";
import { getRollout } from "@/lib/releases/get-rollout";
import { replayCalls } from "@/lib/releases/replay-calls";
import { ruleOnRollout } from "@/lib/releases/rule-on-rollout";
import { setRollout } from "@/lib/releases/set-rollout";
import { startNextInShadow } from "@/lib/releases/start-next-in-shadow";
import { getNextTerms } from "@/lib/releases/views/get-next-terms";
import { listRolloutSamples } from "@/lib/releases/views/list-rollout-samples";
import { listRollouts } from "@/lib/releases/views/list-rollouts";
import { revealRolloutSample } from "@/lib/releases/views/reveal-rollout-sample";
import { getSkill } from "@/lib/skills/get-skill";
import { getAccessSince } from "@/lib/skills/grants/access-since";

export async function decideRolloutAction(
  input: InputOf<typeof decideRollout>,
): ResultOf<typeof decideRollout> {
  return perform(decideRollout, input);
}

export async function checkRecentCallsAction(
  input: InputOf<typeof checkRecentCalls>,
): ResultOf<typeof checkRecentCalls> {
  return perform(checkRecentCalls, input);
}

export async function deprecateSkillAction(
  input: InputOf<typeof deprecateSkill>,
): ResultOf<typeof deprecateSkill> {
  return perform(deprecateSkill, input);
}

export async function undeprecateSkillAction(
  input: InputOf<typeof undeprecateSkill>,
): ResultOf<typeof undeprecateSkill> {
  return perform(undeprecateSkill, input);
}

export async function getRolloutAction(input: InputOf<typeof getRollout>): ResultOf<typeof getRollout> {
  return perform(getRollout, input);
}

export async function replayCallsAction(input: InputOf<typeof replayCalls>): ResultOf<typeof replayCalls> {
  return perform(replayCalls, input);
}

export async function ruleOnRolloutAction(
  input: InputOf<typeof ruleOnRollout>,
): ResultOf<typeof ruleOnRollout> {
  return perform(ruleOnRollout, input);
}

export async function setRolloutAction(input: InputOf<typeof setRollout>): ResultOf<typeof setRollout> {
  return perform(setRollout, input);
}

export async function listRolloutsAction(input: InputOf<typeof listRollouts>): ResultOf<typeof listRollouts> {
  return perform(listRollouts, input);
}

export async function listRolloutSamplesAction(
  input: InputOf<typeof listRolloutSamples>,
): ResultOf<typeof listRolloutSamples> {
  return perform(listRolloutSamples, input);
}

export async function getSkillAction(input: InputOf<typeof getSkill>): ResultOf<typeof getSkill> {
  return perform(getSkill, input);
}

export async function getNextTermsAction(input: InputOf<typeof getNextTerms>): ResultOf<typeof getNextTerms> {
  return perform(getNextTerms, input);
}

export async function getAccessSinceAction(
  input: InputOf<typeof getAccessSince>,
): ResultOf<typeof getAccessSince> {
  return perform(getAccessSince, input);
}

export async function startNextInShadowAction(
  input: InputOf<typeof startNextInShadow>,
): ResultOf<typeof startNextInShadow> {
  return perform(startNextInShadow, input);
}

export async function revealRolloutSampleAction(
  input: InputOf<typeof revealRolloutSample>,
): ResultOf<typeof revealRolloutSample> {
  return perform(revealRolloutSample, input);
}
