import { z } from "zod";
import type { Prisma } from "@/lib/platform/database/db";
import { rule } from "@/lib/platform/message";
import { usageIn, usageSchema } from "./usage";

export const STATUSES = ["running", "done", "failed"] as const;

export const evaluationIdSchema = z.guid(rule("evaluation.bad_id"));

export const EVALUATION_ROW = {
  omit: { sealedPlan: true },
  include: { agent: { select: { name: true } }, _count: { select: { results: true } } },
} as const;

export type EvaluationRow = Prisma.EvaluationGetPayload<typeof EVALUATION_ROW>;

export const evaluationHeadSchema = z.object({
  id: z.string(),
  status: z.enum(STATUSES),
  stopped: z.boolean().describe("It has failed only in that it was stopped."),
  error: z.string().nullable(),
  agent: z.string(),
  skills: z.array(z.string()),
  progress: z.object({ done: z.int(), total: z.int() }).describe("In cases."),
  usage: usageSchema,
  rollout_id: z.string().nullable(),
  improvement_id: z.string().nullable(),
  started_at: z.string(),
  started_by: z.string(),
  ended_at: z.string().nullable(),
});

export function headOf(row: EvaluationRow): z.output<typeof evaluationHeadSchema> {
  return {
    id: row.id,
    status: row.status as (typeof STATUSES)[number],
    stopped: row.isStopped,
    error: row.error,
    agent: row.agent.name,
    skills: row.skills,
    progress: { done: row._count.results, total: row.caseCount },
    usage: usageIn(row),
    rollout_id: row.rolloutId,
    improvement_id: row.improvementId,
    started_at: row.createdAt.toISOString(),
    started_by: row.createdBy,
    ended_at: row.endedAt?.toISOString() ?? null,
  };
}
