import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import { applyGate } from "./apply-gate";
import { isNewRead } from "./evidence/difference-keys";
import { callsThatDiffered } from "./evidence/earlier-stagings";
import type { Pair } from "./evidence/pair";
import { storePairs } from "./evidence/store-pairs";
import type { ReleaseServices } from "./services";

/** A rare call that showed a fault once may not come again in time, so each staging is tried on those too. */
async function queueHardCalls(
  { db, shadowJobs }: ReleaseServices,
  { row, phase }: ActiveRollout,
): Promise<void> {
  if (phase !== "staging" || row.mode !== "shadow") return;
  if (await db.rolloutPair.findFirst({ where: { rolloutId: row.id }, select: { callId: true } })) return;
  const calls = await callsThatDiffered(db, row);
  await shadowJobs.add(calls.map((callId) => ({ rolloutId: row.id, phase, callId })));
}

/** Stores pairs, and lets the gate look. Those of a rollout that has moved on are dropped. */
export async function recordPairs(services: ReleaseServices, pairs: Pair[]): Promise<void> {
  for (const rollout of pairs.length > 0 ? services.rollouts.all() : []) {
    const { id, accepted } = rollout.row;
    const own = pairs.filter(
      ({ rolloutId, phase, differences }) =>
        rolloutId === id &&
        phase === rollout.phase &&
        // The read at which it ended was accepted while it ran.
        !differences.some((key) => isNewRead(key) && accepted.includes(key)),
    );
    if (own.length === 0) continue;
    await queueHardCalls(services, rollout);
    await storePairs(services, rollout.row, own);
    await applyGate(services, rollout);
  }
}
