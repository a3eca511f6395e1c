import { z } from "zod";
import { lowestIdAt, timeOfCall } from "@/lib/calls/call-id";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import type { Assessment } from "./assess-rollout";
import { countsReused, REUSED_CALLS } from "./evidence/reused-calls";
import type { SkillTrial } from "./find-trial";
import { worseByAtMost } from "./gate/betting-test";
import { RANKED_REQUESTS_NEEDED } from "./gate/judge";
import { madeUpSchema } from "./made-up/made-up-evidence";
import { countBacklog } from "./shadow/shadow-queue";

export const outlookSchema = z.object({
  worse_by_at_most: z
    .number()
    .nullable()
    .describe("The least margin at which its pairs would pass now. Null while they rule nothing out."),
  ruled_out: z.string().nullable().describe("The same in words, until there is a verdict."),
  calls_waiting: z.int().describe("Recorded calls that wait for their shadow run."),
  expected_finish: z
    .string()
    .nullable()
    .describe("At the rate at which real calls bring new inputs. Null while there is no rate to go by."),
  reused: z
    .object({ key: z.string(), pairs: z.int(), accepted: z.boolean() })
    .optional()
    .describe(
      "Calls among which an earlier rollout found a rare fault. They count only once `key` is accepted.",
    ),
  made_up: madeUpSchema
    .optional()
    .describe("Inputs made from its schema and examples. They are never pairs."),
});

type Variety = { calls: number; inputs: number; seenOnce: number };

async function varietyOf(db: Transaction, skill: string): Promise<Variety> {
  const [variety] = await db.$queryRaw<Variety[]>`
    SELECT coalesce(sum(calls), 0)::int AS calls, count(*)::int AS inputs, count(*) FILTER (WHERE calls = 1)::int AS "seenOnce"
    FROM (SELECT count(*) AS calls FROM call_samples WHERE skill = ${skill} GROUP BY coalesce(input_key, call_id::text)) AS each_input`;
  return variety as Variety;
}

/** By when the calls were made, and not when they were compared: a replay pairs a month of them in a minute. */
async function pairsPerDay(db: Transaction, row: RolloutRow, now: Date): Promise<number> {
  const [found] = await db.$queryRaw<{ pairs: number; replayed: number; first: string | null }[]>`
    SELECT count(*)::int AS pairs, count(*) FILTER (WHERE call_id < ${lowestIdAt(row.startedAt)}::uuid)::int AS replayed,
      min(call_id::text) AS first
    FROM rollout_pairs WHERE rollout_id = ${row.id}::uuid AND phase = 'staging' AND input_key IS NOT NULL`;
  if (!found?.first) return 0;
  const since = Math.min(row.startedAt.getTime(), timeOfCall(found.first).getTime());
  // A replay takes every recorded call, and of the calls to come only a share is paired.
  const pairs = found.pairs - found.replayed * (1 - (row.share ?? 1));
  return pairs / (Math.max(1, now.getTime() - since) / DAY_MS);
}

async function msForPairs(
  db: Transaction,
  { skill, row }: SkillTrial,
  needed: number,
  waiting: number,
  now: Date,
): Promise<number> {
  if (needed === 0) return 0;
  const { calls, inputs, seenOnce } = await varietyOf(db, skill.name);
  const left = needed - (calls > 0 ? (waiting * inputs) / calls : 0);
  // New inputs come at about the rate of those seen just once (Good-Turing), which falls as agents repeat themselves.
  const perDay = (await pairsPerDay(db, row, now)) * (inputs > 0 ? seenOnce / inputs : 1);
  return left > 0 ? (left / perDay) * DAY_MS : 0;
}

function msForSearches({ startedAt }: RolloutRow, ranked: number | undefined, now: Date): number {
  if (!ranked) return Number.POSITIVE_INFINITY;
  return ((now.getTime() - startedAt.getTime()) / ranked) * Math.max(0, RANKED_REQUESTS_NEEDED - ranked);
}

/** What is known short of a verdict, and when one is due: by pairs or by searches, whichever will be enough first. */
export async function outlookOf(
  db: Transaction,
  trial: SkillTrial,
  { evidence, verdict, ranked, madeUp }: Assessment,
  now: Date,
): Promise<z.output<typeof outlookSchema>> {
  const { row } = trial;
  const bound = worseByAtMost(evidence.counts);
  const pairs = await db.rolloutPair.count({
    where: { rolloutId: row.id, reused: true, inputKey: { not: null } },
  });
  const known = {
    worse_by_at_most: bound,
    reused: pairs > 0 ? { key: REUSED_CALLS, pairs, accepted: countsReused(row) } : undefined,
    made_up: madeUp,
  };
  if (row.endedAt) return { ...known, ruled_out: null, calls_waiting: 0, expected_finish: null };
  const waiting = await countBacklog(db, row.id, now);
  const waitMs = Math.min(
    await msForPairs(db, trial, verdict.pairsLeft, waiting, now),
    msForSearches(row, ranked, now),
  );
  return {
    ...known,
    ruled_out: bound === null ? null : inWords("gate.ruled_out", { points: Math.round(bound * 1_000) / 10 }),
    calls_waiting: waiting,
    // An endless wait is no date, whose JSON is null.
    expected_finish: new Date(
      Math.max(now.getTime() + waitMs, row.startedAt.getTime() + row.minHours * HOUR_MS),
    ).toJSON(),
  };
}
