import type { ScoreName } from "@/lib/insights/quality/scores/score";

export const SCORE_LABELS: Record<ScoreName, { title: string; short: string; question: string }> = {
  trigger: {
    title: "Trigger robustness",
    short: "Triggers",
    question: "Do other phrasings find it?",
  },
  correctness: {
    title: "Execution correctness",
    short: "Correctness",
    question: "Do its tests pass, and its live calls succeed?",
  },
  recoverability: {
    title: "Recoverability",
    short: "Recovery",
    question: "What happens when something outside fails?",
  },
  context: {
    title: "Context cost",
    short: "Context",
    question: "How little of a model's context does it take?",
  },
};

export const UNSCORED_LABELS = { not_enough_data: "Not enough data", not_applicable: "Does not apply" };

export function toneOf(score: number): "success" | "warning" | "danger" {
  if (score >= 80) return "success";
  return score >= 50 ? "warning" : "danger";
}
