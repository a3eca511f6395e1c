import type { Effect } from "./document";
import { exceeds } from "./effect";

/** The strongest effect that a request may have, and the skill or step that says so. */
export type EffectLimit = { effect: Effect; by: "skill" | "step" | "trial"; name: string };

/** A limit can only be tightened. */
export function tightened(outer: EffectLimit | undefined, own: EffectLimit): EffectLimit {
  return outer && !exceeds(outer.effect, own.effect) ? outer : own;
}
