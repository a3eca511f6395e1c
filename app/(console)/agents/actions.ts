"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import { revokeKey } from "@/lib/access/agents/revoke-key";
import { rotateKey } from "@/lib/access/agents/rotate-key";
import { updateAgent } from "@/lib/access/agents/update-agent";
import type { InputOf } from "@/lib/access/verb";
import { changeGrants } from "@/lib/skills/grants/change-grants";
import { createAgent } from "@/lib/skills/grants/create-agent";
import { removeAgent } from "@/lib/skills/grants/remove-agent";
import { listSkills } from "@/lib/skills/list-skills";

export async function createAgentAction(input: InputOf<typeof createAgent>): ResultOf<typeof createAgent> {
  return perform(createAgent, input);
}

export async function updateAgentAction(input: InputOf<typeof updateAgent>): ResultOf<typeof updateAgent> {
  return perform(updateAgent, input);
}

export async function removeAgentAction(input: InputOf<typeof removeAgent>): ResultOf<typeof removeAgent> {
  return perform(removeAgent, input);
}

export async function rotateKeyAction(input: InputOf<typeof rotateKey>): ResultOf<typeof rotateKey> {
  return perform(rotateKey, input);
}

export async function revokeKeyAction(input: InputOf<typeof revokeKey>): ResultOf<typeof revokeKey> {
  return perform(revokeKey, input);
}

export async function changeGrantsAction(input: InputOf<typeof changeGrants>): ResultOf<typeof changeGrants> {
  return perform(changeGrants, input);
}

export async function listSkillsAction(input: InputOf<typeof listSkills>): ResultOf<typeof listSkills> {
  return perform(listSkills, input);
}
