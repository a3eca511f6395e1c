import type { Prisma } from "@/lib/platform/database/db";
import { DAY_MS } from "@/lib/platform/time-range";

export const ROLLOUT_MODES = ["shadow", "canary", "ab"] as const;
export const OPEN_STATES = ["collecting", "needs_review", "ready"] as const;
export const ROLLOUT_STATES = [...OPEN_STATES, "promoted", "rejected", "rolled_back"] as const;
export const DEFAULT_SHARE = 0.2;
export const WATCH_MS = DAY_MS;

/** The key of the concern that a version was rolled back before. */
export const ROLLBACK_CONCERN = "review: rollback";

export type RolloutMode = (typeof ROLLOUT_MODES)[number];
export type RolloutState = (typeof ROLLOUT_STATES)[number];
export type RolloutRow = Prisma.RolloutGetPayload<object>;

/** `staging`: the new version shadows the old one. `watch`: after the promotion, the old one shadows the new. */
export type Phase = "staging" | "watch";

/** Undefined for a rollout that is over. */
export function phaseOf({ endedAt, watchUntil }: RolloutRow, now: Date): Phase | undefined {
  if (!endedAt) return "staging";
  return watchUntil && watchUntil > now ? "watch" : undefined;
}

export function promotesItself({ auto, mode }: RolloutRow): boolean {
  return auto && mode !== "ab";
}

export function underWay(now: Date): Prisma.RolloutWhereInput {
  return { OR: [{ endedAt: null }, { watchUntil: { gt: now } }] };
}
