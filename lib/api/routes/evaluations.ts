import { z } from "zod";
import { type Route, route, verbRoute } from "@/lib/api/route";
import { addCaseFromCall } from "@/lib/evaluations/cases/add-case-from-call";
import { addCases } from "@/lib/evaluations/cases/add-cases";
import { addedSchema } from "@/lib/evaluations/cases/case-store";
import { decideCases, decidedSchema } from "@/lib/evaluations/cases/decide-cases";
import { draftCases } from "@/lib/evaluations/cases/draft-cases";
import { caseFileOptionsSchema, importCases } from "@/lib/evaluations/cases/import-cases";
import { caseListSchema, listCases } from "@/lib/evaluations/cases/list-cases";
import { MAX_CASE_FILE_BYTES } from "@/lib/evaluations/cases/read-case-file";
import { estimateEvaluation, estimateSchema } from "@/lib/evaluations/estimate-evaluation";
import { evaluationSchema, getEvaluation } from "@/lib/evaluations/get-evaluation";
import { evaluationListSchema, listEvaluations } from "@/lib/evaluations/list-evaluations";
import { MAX_ORDER_BYTES } from "@/lib/evaluations/order";
import { startEvaluation, startedSchema } from "@/lib/evaluations/start-evaluation";
import { stopEvaluation } from "@/lib/evaluations/stop-evaluation";
import { decodeText } from "@/lib/formats/text/decode-text";
import { Refusal } from "@/lib/platform/refusal";
import { addCaseFromTurn } from "@/lib/playground/add-case-from-turn";

export const evaluationRoutes: Route[] = [
  verbRoute({
    method: "post",
    path: "/evaluations",
    summary: "Ask an agent's model the same cases before and after a change",
    verb: startEvaluation,
    returns: startedSchema,
    statuses: [202],
    maxBytes: MAX_ORDER_BYTES,
  }),
  verbRoute({
    method: "post",
    path: "/evaluations/estimate",
    summary: "Say what an evaluation would ask and cost",
    verb: estimateEvaluation,
    returns: estimateSchema,
    maxBytes: MAX_ORDER_BYTES,
  }),
  verbRoute({
    method: "get",
    path: "/evaluations",
    summary: "List evaluations, newest first",
    verb: listEvaluations,
    returns: evaluationListSchema,
  }),
  verbRoute({
    method: "get",
    path: "/evaluations/{id}",
    summary: "Read an evaluation's results so far",
    verb: getEvaluation,
    returns: evaluationSchema,
  }),
  verbRoute({
    method: "post",
    path: "/evaluations/{id}/stop",
    summary: "Stop an evaluation, and keep its results so far",
    verb: stopEvaluation,
    returns: evaluationSchema,
  }),
  verbRoute({
    method: "get",
    path: "/evaluation-cases",
    summary: "List the stored cases, newest first",
    verb: listCases,
    returns: caseListSchema,
  }),
  verbRoute({
    method: "post",
    path: "/evaluation-cases",
    summary: "Store cases, or correct those with the same request",
    verb: addCases,
    returns: addedSchema,
    maxBytes: MAX_ORDER_BYTES,
  }),
  route({
    method: "post",
    path: "/evaluation-cases/import",
    summary: "Store the cases in a file's bytes: CSV, JSON Lines or JSON",
    access: importCases.access,
    query: caseFileOptionsSchema,
    body: z.instanceof(Buffer),
    reads: "bytes",
    maxBytes: MAX_CASE_FILE_BYTES,
    returns: addedSchema,
    run: ({ services, sender, query, body }) => {
      const text = decodeText(body);
      if (text === undefined) throw new Refusal(422, "case.not_text");
      return importCases(services, sender, { ...query, text });
    },
  }),
  verbRoute({
    method: "post",
    path: "/evaluation-cases/draft",
    summary: "Have a model draft a skill's cases, with near misses",
    verb: draftCases,
    returns: addedSchema,
  }),
  verbRoute({
    method: "post",
    path: "/evaluation-cases/decide",
    summary: "Confirm model-labelled cases, or delete any",
    verb: decideCases,
    returns: decidedSchema,
  }),
  verbRoute({
    method: "post",
    path: "/calls/{id}/case",
    summary: "Make a case of the request that led to a call",
    verb: addCaseFromCall,
    returns: addedSchema,
  }),
  verbRoute({
    method: "post",
    path: "/playground/conversations/{id}/case",
    summary: "Make a case of a playground turn",
    verb: addCaseFromTurn,
    returns: addedSchema,
  }),
];
