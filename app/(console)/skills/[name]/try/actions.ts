"use server";

import { perform, type ResultOf, serverAction } from "@/app/_server/perform";
import { trySkill } from "@/lib/authoring/try-skill";
import { uploadForTry } from "@/lib/authoring/upload-for-try";

export const trySkillAction = serverAction(trySkill);

export async function uploadForTryAction(file: File): ResultOf<typeof uploadForTry> {
  return perform(uploadForTry, {
    filename: file.name,
    media_type: file.type,
    bytes: Buffer.from(await file.arrayBuffer()),
  });
}
