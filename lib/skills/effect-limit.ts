import type { Effect } from "./document";
import { exceeds } from "./effect";

/** The strongest effect that a request may have, and the skill or step that says so. */
export type EffectLimit = { effect: Effect; setBy: string };

/** A limit can only be tightened. */
export function tightened(outer: EffectLimit | undefined, effect: Effect, setBy: string): EffectLimit {
  return outer && !exceeds(outer.effect, effect) ? outer : { effect, setBy };
}
