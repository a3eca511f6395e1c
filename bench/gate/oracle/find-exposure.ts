import type { Call } from "@/bench/gate/subjects/subject";
import type { Observation, Observer } from "./observer";

/** A mutant that shows on no more calls than this is rare. Counting stops just past it. */
export const FEW_CALLS = 3;

/** `example` is the first call that differs. */
export type Exposure = { calls: number; example?: string };

export type Observed = { call: Call; seen: Observation };

function excerpt(text: string, other: string): string {
  const parted = [...text].findIndex((character, index) => character !== other[index]);
  const from = Math.max(0, (parted < 0 ? text.length : parted) - 40);
  return text.slice(from, from + 100) || "nothing";
}

/** Runs `skill` for real in a fresh world, and counts the calls on which it departs from the baseline. */
export async function findExposure(
  observer: Observer,
  skill: string,
  baseline: Observed[],
): Promise<Exposure> {
  await observer.reset();
  const exposure: Exposure = { calls: 0 };
  for (const { call, seen: before } of baseline) {
    const after = await observer.observe(skill, call);
    const part = (["outcome", "effects", "answer"] as const).find((each) => before[each] !== after[each]);
    if (!part) continue;
    const what = part === "answer" && before.outcome === "business" ? "refusal" : part;
    exposure.example ??= `${what}: ${excerpt(before[part], after[part])} => ${excerpt(after[part], before[part])}`;
    if (++exposure.calls > FEW_CALLS) break;
  }
  return exposure;
}
