"use server";

import { serverAction } from "@/app/_server/perform";
import { answerConsent } from "@/lib/access/clients/answer-consent";

export const answerConsentAction = serverAction(answerConsent);
