"use server";

import { perform, type ResultOf, serverAction } from "@/app/_server/perform";
import { deleteConversation } from "@/lib/playground/delete-conversation";
import { diagnoseSkill } from "@/lib/playground/diagnose-skill";
import { getConversation } from "@/lib/playground/get-conversation";
import { inspectTurn } from "@/lib/playground/inspect-turn";
import { revealConversation } from "@/lib/playground/reveal-conversation";
import { runByHand } from "@/lib/playground/run-by-hand";
import { uploadForPlayground } from "@/lib/playground/upload-for-playground";

export const runByHandAction = serverAction(runByHand);
export const deleteConversationAction = serverAction(deleteConversation);
export const diagnoseSkillAction = serverAction(diagnoseSkill);
export const getConversationAction = serverAction(getConversation);
export const inspectTurnAction = serverAction(inspectTurn);

export async function uploadForPlaygroundAction(
  id: string,
  file: File,
): ResultOf<typeof uploadForPlayground> {
  const bytes = Buffer.from(await file.arrayBuffer());
  return perform(uploadForPlayground, { id, filename: file.name, media_type: file.type, bytes });
}

export const revealConversationAction = serverAction(revealConversation);
