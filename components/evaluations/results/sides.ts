import type { EvaluationView } from "@/lib/evaluations/get-evaluation";
import type { Side } from "@/lib/evaluations/plan";
import { sameJson } from "@/lib/platform/json";

export type ShownSide = { side: Side; label: string };

export const BEFORE_AND_AFTER: ShownSide[] = [
  { side: "baseline", label: "Before" },
  { side: "candidate", label: "After" },
];

/** One side, where nothing differs between the two. */
export function sidesOf({ changed, models }: Pick<EvaluationView, "changed" | "models">): ShownSide[] {
  if (changed.length > 0) return BEFORE_AND_AFTER;
  if (sameJson(models.baseline, models.candidate)) return [{ side: "baseline", label: "As published" }];
  const field = models.baseline.model === models.candidate.model ? "connection" : "model";
  return BEFORE_AND_AFTER.map(({ side }) => ({ side, label: models[side][field] }));
}
