"use server";

import { resultOf } from "@/app/_server/action-result";
import { type ResultOf, serverAction, signedInActor } from "@/app/_server/perform";
import { currentServices } from "@/lib/cli/current-services";
import { addCaseFromCall } from "@/lib/evaluations/cases/add-case-from-call";
import { addCases } from "@/lib/evaluations/cases/add-cases";
import { decideCases } from "@/lib/evaluations/cases/decide-cases";
import { draftCases } from "@/lib/evaluations/cases/draft-cases";
import { importCases } from "@/lib/evaluations/cases/import-cases";
import { decodeText } from "@/lib/formats/text/decode-text";
import { Refusal } from "@/lib/platform/refusal";
import { addCaseFromTurn } from "@/lib/playground/add-case-from-turn";

export const addCasesAction = serverAction(addCases);
export const addCaseFromCallAction = serverAction(addCaseFromCall);
export const addCaseFromTurnAction = serverAction(addCaseFromTurn);
export const decideCasesAction = serverAction(decideCases);
export const draftCasesAction = serverAction(draftCases);

export async function importCasesAction(file: File, skill?: string): ResultOf<typeof importCases> {
  return resultOf(async () => {
    const actor = await signedInActor();
    const text = decodeText(new Uint8Array(await file.arrayBuffer()));
    if (text === undefined) throw new Refusal(422, "case.not_text");
    return importCases(currentServices(), actor, { text, skill });
  });
}
