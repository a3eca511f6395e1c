import { pick } from "es-toolkit";
import type { RolloutView } from "./rollout-view";

const TERMS = ["id", "mode", "share", "shadows_all_when_quiet", "min_hours", "margin", "auto"] as const;

export type GuardedTerms = Pick<RolloutView, (typeof TERMS)[number]>;

/** What a change of a rollout's settings would overwrite. */
export function guardedTerms(rollout: GuardedTerms): GuardedTerms {
  return pick(rollout, TERMS);
}
