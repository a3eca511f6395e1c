import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import type { Phase, RolloutRow } from "@/lib/skills/rollouts/rollout";
import { isNewRead } from "./difference-keys";
import type { Pair } from "./pair";
import { reusedCalls } from "./reused-calls";
import { holdingKeys, rulingOn } from "./weigh-pairs";

/** More than any margin needs. Later pairs still feed the rule on losses in a row. */
export const MAX_COUNTED_PAIRS = 10_000;
export const UNCOUNTED_PAIRS_KEPT = 200;
export const DETAILS_PER_KIND = 5;
/** An output whose keys are ids makes every pair a kind of its own. */
const MAX_DETAILS = 200;

/** Two faults say nothing. Nor do a canary's two refusals, which were of different calls. */
function isEvidence({ shadowed, oldPassed, newPassed, oldRefused }: Omit<Pair, "inputKey">): boolean {
  return oldPassed || newPassed || (shadowed && oldRefused);
}

/** Past the latest, a repeat is kept only as the first to show a difference that nobody has ruled on. */
async function trimUncounted(db: Transaction, rollout: RolloutRow, phase: Phase): Promise<void> {
  const where = { rolloutId: rollout.id, phase };
  const older = await db.rolloutPair.findMany({
    where: { ...where, inputKey: null },
    select: { callId: true, differences: true, unrepeated: true, blind: true },
    orderBy: { callId: "desc" },
    skip: UNCOUNTED_PAIRS_KEPT,
  });
  const shown = new Set<string>();
  let kept = 0;
  const spare = older.reverse().filter((pair) => {
    const keys = [...holdingKeys(pair).filter((key) => !rulingOn(key, rollout)), ...(pair.blind ? [""] : [])];
    if (keys.every((key) => shown.has(key)) || ++kept > UNCOUNTED_PAIRS_KEPT) return true;
    for (const key of keys) shown.add(key);
    return false;
  });
  if (spare.length > 0)
    await db.rolloutPair.deleteMany({
      where: { ...where, callId: { in: spare.map(({ callId }) => callId) } },
    });
}

/** Stores the pairs of one rollout and phase. A call that has a pair keeps it, and an input counts once. */
export async function storePairs(
  { db, vault, now }: Platform,
  rollout: RolloutRow,
  pairs: Pair[],
): Promise<void> {
  const [first] = pairs;
  if (!first) return;
  const { rolloutId, phase } = first;
  // A run that ended at a read gives way to the whole one.
  const reads = rollout.accepted.filter(isNewRead);
  const callId = { in: pairs.map((pair) => pair.callId) };
  if (reads.length > 0)
    await db.rolloutPair.deleteMany({ where: { rolloutId, phase, callId, differences: { hasSome: reads } } });
  const counted = await db.rolloutPair.count({ where: { rolloutId, phase, inputKey: { not: null } } });
  const reused = await reusedCalls(db, rollout, pairs);
  const rows = pairs.map(({ detail, inputKey, isTimedApart: _, ...pair }) => ({
    ...pair,
    at: now(),
    reused: reused.has(pair.callId),
    sealedDetail: detail && vault.seal(detail),
    inputKey: isEvidence(pair) && counted < MAX_COUNTED_PAIRS ? inputKey : null,
  }));
  // A reused call gives up its input to a new one, or a skill with few inputs could never pass.
  rows.sort((a, b) => Number(a.reused) - Number(b.reused));
  const newInputs = rows.flatMap(({ reused, inputKey }) => (reused ? [] : (inputKey ?? [])));
  await db.rolloutPair.updateMany({
    where: { rolloutId, phase, reused: true, inputKey: { in: newInputs } },
    data: { inputKey: null },
  });
  // The unique index turns away a repeated input, from any replica. The second pass keeps it as a repeat.
  const { count } = await db.rolloutPair.createMany({ data: rows, skipDuplicates: true });
  if (count < rows.length) {
    await db.rolloutPair.createMany({
      data: rows.map((row) => ({ ...row, inputKey: null })),
      skipDuplicates: true,
    });
  }

  await trimUncounted(db, rollout, phase);
  if (!rows.some(({ sealedDetail }) => sealedDetail)) return;
  await db.$executeRaw`
    UPDATE rollout_pairs SET sealed_detail = NULL WHERE rollout_id = ${rolloutId}::uuid AND phase = ${phase} AND call_id IN (
      SELECT call_id FROM (
        SELECT call_id, place, row_number() OVER (ORDER BY place, call_id DESC) AS overall FROM (
          SELECT call_id, row_number() OVER (PARTITION BY old_passed, new_passed, differences ORDER BY call_id DESC) AS place
          FROM rollout_pairs WHERE rollout_id = ${rolloutId}::uuid AND phase = ${phase} AND sealed_detail IS NOT NULL) AS by_kind
        ) AS ranked
      WHERE place > ${DETAILS_PER_KIND} OR overall > ${MAX_DETAILS})`;
}
