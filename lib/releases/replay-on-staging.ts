import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { unpairedCalls } from "./sampling/unpaired-calls";
import type { ReleaseServices } from "./services";

/** By then every replica has stored what it recorded before the staging, and shadows new calls by itself. */
const SETTLE_MS = 1_000;
/** One skill's month of calls must not hold up the live calls of the others. */
const AFTER_LIVE_CALLS = -1;

/** A share of 0 asks for no shadow runs, and a canary for real calls in their place. */
export function replaysItself({ endedAt, baseVersion, mode, share }: RolloutRow): boolean {
  return !endedAt && baseVersion !== "" && mode === "shadow" && share !== 0;
}

export async function awaitingReplay({ db, rollouts, now }: ReleaseServices): Promise<ActiveRollout[]> {
  const shadowed = rollouts
    .all()
    .filter(({ row, isOutdated }) => replaysItself(row) && !isOutdated)
    .filter(({ row }) => row.startedAt.getTime() + SETTLE_MS <= now().getTime());
  if (shadowed.length === 0) return [];
  const done = await db.rolloutReplay.findMany({
    where: { rolloutId: { in: shadowed.map(({ row }) => row.id) } },
    select: { rolloutId: true },
  });
  const ids = new Set(done.map(({ rolloutId }) => rolloutId));
  return shadowed.filter(({ row }) => !ids.has(row.id));
}

/** Queues each new rollout's recorded calls. After a crash halfway they are queued again, and still pair once. */
export async function replayOnStaging(services: ReleaseServices): Promise<void> {
  const { db, shadowJobs } = services;
  for (const { row, skill, phase } of await awaitingReplay(services)) {
    const calls = await unpairedCalls(db, skill, row, { before: row.startedAt });
    await shadowJobs.add(
      calls.map((callId) => ({ rolloutId: row.id, phase, callId })),
      AFTER_LIVE_CALLS,
    );
    // From `rollouts`, since the skill may have been deleted meanwhile.
    await db.$executeRaw`
      INSERT INTO rollout_replays (rollout_id) SELECT id FROM rollouts WHERE id = ${row.id}::uuid ON CONFLICT DO NOTHING`;
  }
}
