import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { isNewRead } from "@/lib/releases/evidence/difference-keys";
import { countsReused } from "@/lib/releases/evidence/reused-calls";
import { requireTrial } from "@/lib/releases/find-trial";
import { unpairedCalls } from "@/lib/releases/sampling/unpaired-calls";
import { evidenceHistory, evidencePointSchema } from "./evidence-history";
import { whichPhase } from "./which-phase";

const sideSchema = z.object({
  passed: z.int().describe("Of the counted pairs."),
  refused: z.int().describe("Of the counted pairs: those that it answered with a refusal."),
  median_ms: z.number().nullable().describe("Over the pairs that both versions passed."),
  p95_ms: z.number().nullable(),
});

export const rolloutFiguresSchema = z.object({
  pairs: z.int(),
  old: sideSchema,
  new: sideSchema,
  history: z.array(evidencePointSchema).describe("Oldest first, under the present rulings and margin."),
  replayable: z.int().describe("Recorded calls that have no pair yet."),
  accepted_reads: z.array(z.string()).describe("The new reads that shadow runs may now make for real."),
});

export type RolloutFigures = z.output<typeof rolloutFiguresSchema>;

type Totals = Record<"pairs" | "oldPassed" | "newPassed" | "oldRefused" | "newRefused", number> &
  Record<"oldMs" | "newMs", number[] | null>;

function sideOf(passed = 0, refused = 0, quantiles?: number[] | null): RolloutFigures["old"] {
  return { passed, refused, median_ms: quantiles?.[0] ?? null, p95_ms: quantiles?.[1] ?? null };
}

export const getRolloutFigures = verb({
  access: "library:read",
  scope: { skill: "name" },
  input: whichPhase,
  run: async ({ db }: Platform, _actor, { phase, ...which }): Promise<RolloutFigures> => {
    const { skill, row } = await requireTrial(db, which);
    const [totals] = await db.$queryRaw<Totals[]>`
      SELECT count(*)::int AS pairs,
        count(*) FILTER (WHERE old_passed)::int AS "oldPassed",
        count(*) FILTER (WHERE new_passed)::int AS "newPassed",
        count(*) FILTER (WHERE old_refused)::int AS "oldRefused",
        count(*) FILTER (WHERE new_refused)::int AS "newRefused",
        percentile_cont(ARRAY[0.5, 0.95]) WITHIN GROUP (ORDER BY old_ms) FILTER (WHERE old_passed AND new_passed) AS "oldMs",
        percentile_cont(ARRAY[0.5, 0.95]) WITHIN GROUP (ORDER BY new_ms) FILTER (WHERE old_passed AND new_passed) AS "newMs"
      FROM rollout_pairs WHERE rollout_id = ${row.id}::uuid AND phase = ${phase} AND input_key IS NOT NULL
        AND (NOT reused OR ${countsReused(row)})`;
    return {
      pairs: totals?.pairs ?? 0,
      old: sideOf(totals?.oldPassed, totals?.oldRefused, totals?.oldMs),
      new: sideOf(totals?.newPassed, totals?.newRefused, totals?.newMs),
      history: await evidenceHistory(db, row, phase),
      replayable: row.endedAt ? 0 : (await unpairedCalls(db, skill.name, row)).length,
      accepted_reads: row.accepted.filter(isNewRead),
    };
  },
});
