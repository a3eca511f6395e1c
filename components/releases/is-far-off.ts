import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import type { RolloutView } from "@/lib/releases/rollout-view";

/** Whether pairs will still be missing a day after the minimum time, or no call gives a rate to go by. */
export function isFarOff(rollout: RolloutView, now: number): boolean {
  const { state, base_version, pairs_left, expected_finish, started_at, min_hours } = rollout;
  // More evidence does not settle these.
  const isHeld = rollout.outdated || rollout.differences.some(({ status }) => status === "open");
  if (!["collecting", "needs_review"].includes(state) || isHeld || !base_version || pairs_left === 0)
    return false;
  const earliest = Math.max(now, Date.parse(started_at) + min_hours * HOUR_MS);
  return expected_finish === null || Date.parse(expected_finish) > earliest + DAY_MS;
}
