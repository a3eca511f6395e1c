import { mapValues } from "es-toolkit";
import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { EVALUATION_ROW, evaluationIdSchema, STATUSES } from "@/lib/evaluations/evaluation-row";
import { type ListedEvaluation, listed, listedEvaluationSchema } from "@/lib/evaluations/list-evaluations";
import { addUsage, usageSchema } from "@/lib/evaluations/usage";
import type { Prisma } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { bestWording, openState, STEPS, type State } from "./state";
import { wordingOf, wordingSchema } from "./wording";

export const improvementHeadSchema = z.object({
  id: z.string(),
  skill: z.string(),
  agent: z.string(),
  status: z.enum(STATUSES),
  stopped: z.boolean(),
  step: z.enum(STEPS).describe("Where it is, or where it ended."),
  outcome: z.enum(["better", "nothing_better"]).nullable(),
  summary: z.string().nullable().describe("Why it ended as it did."),
  draft_version: z
    .string()
    .nullable()
    .describe("Null until the proposal is saved. It never replaces a draft by itself."),
  started_at: z.string(),
  started_by: z.string(),
  ended_at: z.string().nullable(),
});

const partSchema = z.object({ cases: z.int(), own: z.int(), model_labelled: z.int() });

export const improvementSchema = improvementHeadSchema
  .extend({
    base_version: z.string(),
    model: z.string(),
    writer: z.string(),
    before: wordingSchema,
    proposal: wordingSchema.nullable().describe("The wording that did best in selection."),
    parts: z.object({ propose: partSchema, select: partSchema, report: partSchema }),
    max_rounds: z.int(),
    rounds: z.array(
      z.object({
        wording: wordingSchema,
        selected: z.boolean(),
        evaluation: listedEvaluationSchema.nullable(),
      }),
    ),
    report: listedEvaluationSchema
      .nullable()
      .describe("The proposal on cases that neither the writer nor the selection saw."),
    running: listedEvaluationSchema.nullable().describe("The evaluation that it waits for."),
    max_requests: z.int(),
    usage: usageSchema,
  })
  .meta({ id: "Improvement" });

export type ImprovementView = z.output<typeof improvementSchema>;

export const WITH_AGENT = { agent: { select: { name: true } } } as const;

/** A restore changes no sealed state, so it alone ends one without a word. */
function summaryOf({ status }: { status: string }, { summary }: State): string | null {
  return summary ?? (status === "failed" ? inWords("improve.ended_by_restore") : null);
}

/** With no state, it was sealed under another secret. */
export function improvementHead(
  row: Prisma.ImprovementGetPayload<{ include: typeof WITH_AGENT }>,
  state: State | undefined,
): z.output<typeof improvementHeadSchema> {
  return {
    id: row.id,
    skill: row.skill,
    agent: row.agent.name,
    status: row.status as ImprovementView["status"],
    stopped: state?.isStopped ?? false,
    step: state?.step ?? "gathering",
    outcome: state?.outcome ?? null,
    summary: state ? summaryOf(row, state) : inWords("evaluation.unreadable"),
    draft_version: state?.draft ?? null,
    started_at: row.createdAt.toISOString(),
    started_by: row.createdBy,
    ended_at: row.endedAt?.toISOString() ?? null,
  };
}

export const getImprovement = verb({
  access: "calls:read",
  scope: { improvement: "id" },
  input: z.object({ id: evaluationIdSchema }),
  run: async (platform: Platform, _actor, { id }): Promise<ImprovementView> => {
    const row = await platform.db.improvement.findUnique({
      where: { id },
      include: { ...WITH_AGENT, evaluations: EVALUATION_ROW },
    });
    if (!row) throw new Refusal(404, "improve.not_found");
    const state = openState(platform, row);
    const evaluations = row.evaluations.map(listed);
    const find = (wanted: string | undefined): ListedEvaluation | null =>
      evaluations.find((each) => each.id === wanted) ?? null;
    return {
      ...improvementHead(row, state),
      base_version: state.skill.stable.version,
      model: state.setting.models.baseline.model,
      writer: state.writer.model,
      before: wordingOf(state.skill.stable.definition),
      proposal: bestWording(state) ?? null,
      parts: mapValues(state.parts, (cases) => ({
        cases: cases.length,
        own: cases.filter(({ skill }) => skill === row.skill).length,
        model_labelled: cases.filter(({ model_labelled }) => model_labelled).length,
      })),
      max_rounds: state.maxRounds,
      rounds: state.rounds.map(({ wording, evaluation }, at) => ({
        wording,
        selected: at === state.best,
        evaluation: find(evaluation),
      })),
      report: find(state.report),
      running: evaluations.find(({ status }) => status === "running") ?? null,
      max_requests: state.maxRequests,
      usage: evaluations.map(({ usage }) => usage).reduce(addUsage, state.writerUsage),
    };
  },
});
