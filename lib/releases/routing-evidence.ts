import { z } from "zod";
import type { Transaction } from "@/lib/platform/database/db";
import { MASK } from "@/lib/platform/scrub";
import type { Vault } from "@/lib/platform/vault";
import { routingChangesSchema } from "@/lib/routing/routing-changes";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { outlineSide } from "./evidence/outline-side";
import type { PairSide } from "./evidence/pair";

const modelRunSchema = z.object({
  query: z.string(),
  at: z.string().optional(),
  input: z.unknown().describe("As the model filled it in."),
  output: z.unknown().optional(),
  error: z.string().optional(),
  writes: z
    .array(z.object({ operation: z.string(), params: z.unknown() }))
    .describe("Captured, and never sent."),
  waits_for: z.string().optional().describe("The key of the read at which it ended, until that is accepted."),
});

export type ModelRun = z.output<typeof modelRunSchema>;

export const routingEvidenceSchema = routingChangesSchema.extend({
  ranked: z.int().describe("The live searches since it was staged that were ranked again with its wording."),
  runs: z
    .array(modelRunSchema)
    .describe("For a new skill, with a model connected: shadow runs on requests that it would win."),
});

export type RoutingEvidence = z.output<typeof routingEvidenceSchema>;

/** Undefined until its wording has been ranked for the first time, and once retention has erased it. */
export async function readRouting(
  db: Transaction,
  vault: Vault,
  { id }: RolloutRow,
): Promise<RoutingEvidence | undefined> {
  const found = await db.rolloutRouting.findUnique({ where: { rolloutId: id } });
  return found ? vault.open<RoutingEvidence>(found.sealed) : undefined;
}

/** All are private for a skill with a marked field: the requests that it would win or lose are those that hold its values. */
export function withoutWords(
  evidence: RoutingEvidence,
  isPrivate: (query: string) => boolean = () => true,
): RoutingEvidence {
  const hide = <Item extends { query: string; example_of?: string }>(item: Item): Item =>
    !item.example_of && isPrivate(item.query) ? { ...item, query: MASK } : item;
  return {
    ...evidence,
    gained: evidence.gained.map(hide),
    lost: evidence.lost.map(hide),
    runs: evidence.runs.map((run) => {
      if (!isPrivate(run.query)) return run;
      const { output, error, writes } = outlineSide(run as PairSide & ModelRun);
      return { query: MASK, input: MASK, at: run.at, output, error, writes, waits_for: run.waits_for };
    }),
  };
}

/** A rollout that has ended meanwhile keeps what it was judged on. */
export async function storeRouting(
  db: Transaction,
  vault: Vault,
  { id }: RolloutRow,
  evidence: RoutingEvidence,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO rollout_routings (rollout_id, sealed)
    SELECT id, ${vault.seal(evidence)} FROM rollouts WHERE id = ${id}::uuid AND ended_at IS NULL
    ON CONFLICT (rollout_id) DO UPDATE SET sealed = excluded.sealed`;
}
