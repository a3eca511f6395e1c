import { z } from "zod";
import type { Transaction } from "@/lib/platform/database/db";
import { routingChangesSchema } from "@/lib/routing/routing-changes";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";

const modelRunSchema = z.object({
  query: z.string(),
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
export async function readRouting(db: Transaction, { id }: RolloutRow): Promise<RoutingEvidence | undefined> {
  const found = await db.rolloutRouting.findUnique({ where: { rolloutId: id } });
  return found ? (JSON.parse(found.evidence) as RoutingEvidence) : undefined;
}

/** A rollout that has ended meanwhile keeps what it was judged on. */
export async function storeRouting(
  db: Transaction,
  { id }: RolloutRow,
  evidence: RoutingEvidence,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO rollout_routings (rollout_id, evidence)
    SELECT id, ${JSON.stringify(evidence)} FROM rollouts WHERE id = ${id}::uuid AND ended_at IS NULL
    ON CONFLICT (rollout_id) DO UPDATE SET evidence = excluded.evidence`;
}
