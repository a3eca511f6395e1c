import { isOutage } from "@/lib/platform/is-outage";
import type { Platform } from "@/lib/platform/platform";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";

/** Works on each rollout in turn. One that fails is logged as `failure`, and keeps no other from its turn. */
export async function eachApart(
  { log }: Pick<Platform, "log">,
  rollouts: ActiveRollout[],
  { failure, stopping }: { failure: string; stopping: AbortSignal },
  work: (rollout: ActiveRollout) => Promise<unknown>,
): Promise<void> {
  for (const rollout of rollouts) {
    if (stopping.aborted) return;
    try {
      await work(rollout);
    } catch (error) {
      if (stopping.aborted || isOutage(error)) throw error;
      log.warn({ err: error, rollout_id: rollout.row.id }, failure);
    }
  }
}
