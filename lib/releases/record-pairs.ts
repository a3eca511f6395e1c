import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import { phaseOf, type RolloutRow } from "@/lib/skills/rollouts/rollout";
import { applyGate } from "./apply-gate";
import { isNewRead } from "./evidence/difference-keys";
import { callsThatDiffered } from "./evidence/earlier-stagings";
import type { Pair } from "./evidence/pair";
import { storePairs } from "./evidence/store-pairs";
import { holdingKeys, rulingOn } from "./evidence/weigh-pairs";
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

/** A shadow run can end just after the gate has promoted. What it saw then counts in the watch. */
async function carryIntoWatch(
  services: ReleaseServices,
  rollout: ActiveRollout,
  pairs: Pair[],
): Promise<void> {
  const holds = (pair: Pair, row: RolloutRow): boolean =>
    pair.phase === "staging" && holdingKeys(pair).some((key) => !rulingOn(key, row));
  if (!pairs.some((pair) => holds(pair, rollout.row))) return;
  const row = await services.db.rollout.findUnique({ where: { id: rollout.row.id } });
  if (!row?.passedGate || phaseOf(row, services.now()) !== "watch") return;
  const late = pairs.filter((pair) => holds(pair, row)).map((pair): Pair => ({ ...pair, phase: "watch" }));
  await storePairs(services, row, late);
  await applyGate(services, rollout);
}

/** Stores pairs, and lets the gate look. Those of a rollout that is over are dropped. */
export async function recordPairs(services: ReleaseServices, pairs: Pair[]): Promise<void> {
  for (const rollout of pairs.length > 0 ? services.rollouts.all() : []) {
    const { id, accepted } = rollout.row;
    const own = pairs.filter(
      ({ rolloutId, differences }) =>
        rolloutId === id &&
        // The read at which it ended was accepted while it ran.
        !differences.some((key) => isNewRead(key) && accepted.includes(key)),
    );
    const timely = own.filter(({ phase }) => phase === rollout.phase);
    if (timely.length > 0) {
      await queueHardCalls(services, rollout);
      await storePairs(services, rollout.row, timely);
      await applyGate(services, rollout);
    }
    await carryIntoWatch(services, rollout, own);
  }
}
