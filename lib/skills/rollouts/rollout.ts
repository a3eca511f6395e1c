import type { Prisma } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import { DAY_MS } from "@/lib/platform/time-range";

export const ROLLOUT_MODES = ["shadow", "canary", "ab"] as const;
export const OPEN_STATES = ["collecting", "needs_review", "ready"] as const;
export const ROLLOUT_STATES = [...OPEN_STATES, "promoted", "rejected", "rolled_back", "superseded"] as const;
export const DEFAULT_SHARE = 0.2;
export const WATCH_MS = DAY_MS;

export const IN_ORDER_STAGED: Prisma.RolloutOrderByWithRelationInput[] = [
  { startedAt: "asc" },
  { id: "asc" },
];

export type RolloutMode = (typeof ROLLOUT_MODES)[number];
export type RolloutState = (typeof ROLLOUT_STATES)[number];
export type OpenState = (typeof OPEN_STATES)[number];
export type RolloutRow = Prisma.RolloutGetPayload<object>;
export type Terms = Pick<RolloutRow, "mode" | "share" | "minHours" | "margin" | "auto">;

const DEFAULT_TERMS: Terms = { mode: "shadow", share: null, minHours: 72, margin: 0.02, auto: true };

export function termsOf({ mode, share, minHours, margin, auto }: Terms): Terms {
  return { mode, share, minHours, margin, auto };
}

/** What a skill's next staging starts with: the settings of its last. A canary needs a stable version. */
export function keptTerms(last: RolloutRow | undefined, hasStable: boolean, isReviewed = false): Terms {
  // Its team lets no version reach an agent before a second person has seen it.
  if (isReviewed) return { ...termsOf(last ?? DEFAULT_TERMS), mode: "shadow", auto: false };
  return { ...termsOf(last ?? DEFAULT_TERMS), ...((!hasStable || last?.nextInShadow) && { mode: "shadow" }) };
}

/** `staging`: the new version shadows the old one. `watch`: after the promotion, the old one shadows the new. */
export type Phase = "staging" | "watch";

/** Undefined for a rollout that is over. */
export function phaseOf({ endedAt, watchUntil }: RolloutRow, now: Date): Phase | undefined {
  if (!endedAt) return "staging";
  return watchUntil && watchUntil > now ? "watch" : undefined;
}

export function promotesItself({ auto, mode }: Pick<Terms, "auto" | "mode">): boolean {
  return auto && mode !== "ab";
}

export function demandStaged({ skill, row }: { skill: { name: string }; row: RolloutRow }): void {
  if (row.endedAt) {
    throw new Refusal(409, "rollout.not_staged", {
      version: row.version,
      name: skill.name,
      reason: row.reason,
    });
  }
}

export function underWay(now: Date): Prisma.RolloutWhereInput {
  return { OR: [{ endedAt: null }, { watchUntil: { gt: now } }] };
}
