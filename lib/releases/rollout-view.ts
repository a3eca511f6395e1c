import { z } from "zod";
import type { ConnectorServices } from "@/lib/connectors/services";
import { listedEvaluationSchema } from "@/lib/evaluations/list-evaluations";
import type { Transaction } from "@/lib/platform/database/db";
import { messageFields } from "@/lib/platform/field-problems";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import {
  DEFAULT_SHARE,
  phaseOf,
  promotesItself,
  ROLLOUT_MODES,
  ROLLOUT_STATES,
} from "@/lib/skills/rollouts/rollout";
import { assessRollout } from "./assess-rollout";
import { readEvidence } from "./evidence/read-evidence";
import type { Weighing } from "./evidence/weigh-pairs";
import type { SkillTrial } from "./find-trial";
import { promoteEvidence, rejectEvidence } from "./gate/betting-test";
import { total } from "./gate/judge";
import { outlookOf, outlookSchema } from "./outlook";
import { rollbackTarget } from "./rollback-target";
import { routingEvidenceSchema } from "./routing-evidence";

const MAX_GROUPS = 200;

const counts = { wins: z.int(), losses: z.int(), ties: z.int() };

const choicesSchema = z.object({ offers: z.int(), calls: z.int() });

const evidenceSchema = z.object({
  pairs: z.int().describe("Distinct inputs, without those on which both versions met a fault."),
  ...counts,
  differing: z.int().describe("The losses that are only differences, which an operator can accept."),
  promote_evidence: z.number(),
  reject_evidence: z.number(),
  latency: z.object(counts),
  differences: z.array(
    z.object({
      key: z.string(),
      pairs: z.int(),
      status: z
        .enum(["open", "accepted", "ignored", "noise"])
        .describe("open: it holds the promotion. noise: it has never shown twice in one pair."),
    }),
  ),
  noise: z.array(z.object({ key: z.string(), pairs: z.int() })),
});

export const rolloutSchema = evidenceSchema
  .extend({
    id: z.string().describe("Each staging has its own."),
    skill: z.string(),
    version: z.string(),
    base_version: z.string().nullable(),
    state: z.enum(ROLLOUT_STATES),
    summary: z.string().describe("What it waits for, or why it ended."),
    reasons: z.array(z.string()).describe("While it needs review: each point of the summary."),
    superseded_by: z.string().nullable().describe("The id of the rollout that took its place."),
    can_roll_back: z
      .boolean()
      .describe("It replaced a version, and it or a rewording of it is still stable."),
    outdated: z.boolean().describe("Stable has moved since it was made, so it waits to be merged."),
    mode: z.enum(ROLLOUT_MODES),
    share: z.number(),
    shadows_all_when_quiet: z.boolean(),
    min_hours: z.number(),
    margin: z.number(),
    auto: z.boolean(),
    started_at: z.string(),
    ended_at: z.string().nullable(),
    pairs_left: z.int(),
    judged_by_searches: z.boolean().describe("True for a new skill, and for a change of wording alone."),
    ...outlookSchema.shape,
    concerns: z.array(z.object({ key: z.string(), ...messageFields, accepted: z.boolean() })),
    ignored: z.array(z.string()),
    routing: routingEvidenceSchema.optional(),
    evaluations: z
      .array(listedEvaluationSchema)
      .describe("What agents' models chose, where it changes what they read."),
    chosen: z
      .object({ old: choicesSchema, new: choicesSchema })
      .describe("In a canary or an A/B test: how often each version was offered to a model, and called."),
    watch: evidenceSchema
      .extend({ until: z.string().nullable(), needs_review: z.boolean() })
      .optional()
      .describe("After a promotion: the old version's shadowing of the new one, with fresh counts."),
  })
  .meta({ id: "Rollout" });

export type RolloutView = z.output<typeof rolloutSchema>;

export function termsView(
  row: RolloutRow,
): Pick<RolloutView, "share" | "shadows_all_when_quiet" | "min_hours" | "margin" | "auto"> {
  return {
    share: row.share ?? DEFAULT_SHARE,
    shadows_all_when_quiet: row.share === null,
    min_hours: row.minHours,
    margin: row.margin,
    auto: row.auto,
  };
}

function evidenceView(evidence: Weighing, margin: number): z.output<typeof evidenceSchema> {
  const { counts, differing, latency, groups, noise } = evidence;
  return {
    pairs: total(counts),
    ...counts,
    differing,
    promote_evidence: promoteEvidence(counts, margin),
    reject_evidence: rejectEvidence(counts),
    latency,
    differences: groups.slice(0, MAX_GROUPS),
    noise: noise.slice(0, MAX_GROUPS),
  };
}

export async function viewOfTrial(
  services: ConnectorServices,
  trial: SkillTrial,
  db: Transaction = services.db,
): Promise<RolloutView> {
  const { now } = services;
  const { row, skill } = trial;
  const assessment = await assessRollout(services, db, trial);
  const { evidence, concerns, verdict, ranked } = assessment;
  const wasPromoted = row.baseVersion !== "" && ["promoted", "rolled_back"].includes(row.state);
  const watched = wasPromoted ? await readEvidence(db, row, "watch") : undefined;
  const choices = await db.rolloutChoices.findUnique({ where: { rolloutId: row.id } });
  const isWatching = phaseOf(row, now()) === "watch";
  // The stored state lags the counts for a moment. A verdict that moves a channel shows once it has.
  const movesChannel = verdict.state === "rejected" || (verdict.state === "ready" && promotesItself(row));
  return {
    id: row.id,
    skill: skill.name,
    version: row.version,
    base_version: row.baseVersion || null,
    state: row.endedAt || movesChannel ? (row.state as RolloutView["state"]) : verdict.state,
    summary: row.endedAt ? row.reason : verdict.summary,
    reasons: (!row.endedAt && verdict.reasons) || [],
    superseded_by: row.supersededBy,
    can_roll_back: (await rollbackTarget(db, skill, row)) !== undefined,
    outdated: assessment.isOutdated,
    mode: row.mode as RolloutView["mode"],
    ...termsView(row),
    started_at: row.startedAt.toISOString(),
    ended_at: row.endedAt?.toISOString() ?? null,
    ...evidenceView(evidence, row.margin),
    pairs_left: verdict.pairsLeft,
    judged_by_searches: ranked !== undefined,
    ...(await outlookOf(db, trial, assessment, now())),
    concerns,
    ignored: row.ignored,
    routing: assessment.routing,
    evaluations: assessment.evaluations,
    chosen: {
      old: { offers: choices?.baseOffers ?? 0, calls: choices?.baseCalls ?? 0 },
      new: { offers: choices?.offers ?? 0, calls: choices?.calls ?? 0 },
    },
    watch: watched && {
      ...evidenceView(watched, row.margin),
      until: isWatching ? (row.watchUntil?.toISOString() ?? null) : null,
      needs_review: isWatching && watched.open.length > 0,
    },
  };
}
