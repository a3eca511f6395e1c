"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { trySkill } from "@/lib/authoring/try-skill";
import { uploadForTry } from "@/lib/authoring/upload-for-try";

export async function trySkillAction(input: InputOf<typeof trySkill>): ResultOf<typeof trySkill> {
  return perform(trySkill, input);
}

export async function uploadForTryAction(file: File): ResultOf<typeof uploadForTry> {
  return perform(uploadForTry, {
    filename: file.name,
    media_type: file.type,
    bytes: Buffer.from(await file.arrayBuffer()),
  });
}
