"use server";

import { type InputOf, perform, type ResultOf } from "@/app/_server/perform";
import { runByHand } from "@/lib/authoring/playground/run-by-hand";
import { uploadForPlayground } from "@/lib/authoring/playground/upload-for-playground";
import { deleteConversation } from "@/lib/chat/playground/delete-conversation";
import { diagnoseSkill } from "@/lib/chat/playground/diagnose-skill";
import { getConversation } from "@/lib/chat/playground/get-conversation";
import { inspectTurn } from "@/lib/chat/playground/inspect-turn";
import { revealConversation } from "@/lib/chat/playground/reveal-conversation";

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
