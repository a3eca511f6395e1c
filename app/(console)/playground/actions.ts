"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { deleteConversation } from "@/lib/playground/delete-conversation";
import { diagnoseSkill } from "@/lib/playground/diagnose-skill";
import { getConversation } from "@/lib/playground/get-conversation";
import { inspectTurn } from "@/lib/playground/inspect-turn";
import { revealConversation } from "@/lib/playground/reveal-conversation";
import { runByHand } from "@/lib/playground/run-by-hand";
import { uploadForPlayground } from "@/lib/playground/upload-for-playground";

export async function runByHandAction(input: InputOf<typeof runByHand>): ResultOf<typeof runByHand> {
  return perform(runByHand, input);
}

export async function deleteConversationAction(
  input: InputOf<typeof deleteConversation>,
): ResultOf<typeof deleteConversation> {
  return perform(deleteConversation, input);
}

export async function diagnoseSkillAction(
  input: InputOf<typeof diagnoseSkill>,
): ResultOf<typeof diagnoseSkill> {
  return perform(diagnoseSkill, input);
}

export async function getConversationAction(
  input: InputOf<typeof getConversation>,
): ResultOf<typeof getConversation> {
  return perform(getConversation, input);
}

export async function inspectTurnAction(input: InputOf<typeof inspectTurn>): ResultOf<typeof inspectTurn> {
  return perform(inspectTurn, input);
}

export async function uploadForPlaygroundAction(
  id: string,
  file: File,
): ResultOf<typeof uploadForPlayground> {
  const bytes = Buffer.from(await file.arrayBuffer());
  return perform(uploadForPlayground, { id, filename: file.name, media_type: file.type, bytes });
}

export async function revealConversationAction(
  input: InputOf<typeof revealConversation>,
): ResultOf<typeof revealConversation> {
  return perform(revealConversation, input);
}
