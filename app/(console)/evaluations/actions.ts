"use server";

import { serverAction } from "@/app/_server/perform";
import { estimateVersions, evaluateVersions } from "@/lib/authoring/evaluate-versions";
import { getProgress } from "@/lib/evaluations/get-progress";
import { listEvaluations } from "@/lib/evaluations/list-evaluations";
import { stopEvaluation } from "@/lib/evaluations/stop-evaluation";
import { getEvaluationChoices } from "@/lib/playground/get-evaluation-choices";

export const getEvaluationChoicesAction = serverAction(getEvaluationChoices);
export const estimateEvaluationAction = serverAction(estimateVersions);
export const startEvaluationAction = serverAction(evaluateVersions);
export const stopEvaluationAction = serverAction(stopEvaluation);
export const getEvaluationProgressAction = serverAction(getProgress);
export const listEvaluationsAction = serverAction(listEvaluations);
