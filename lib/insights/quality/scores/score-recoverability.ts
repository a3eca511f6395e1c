import { z } from "zod";
import { pluralize } from "@/lib/platform/pluralize";
import { editorHref, failedCallsHref, type Period } from "./places";
import { type Fix, type Score, scored, unscored } from "./score";
import { weighEvidence, weightFormula } from "./weigh-evidence";

const formula = `100 × ((1 − w) × safeguards in place ÷ safeguards wanted + w × faults recovered from ÷ faults), where ${weightFormula("faults")}`;

/** In the order that they are worth fixing. */
export const SAFEGUARDS = ["sent_once", "timeout", "retry", "fallback"] as const;

export type Safeguard = (typeof SAFEGUARDS)[number];

const exposedStepSchema = z.object({
  step: z.string(),
  action: z.string(),
  writes: z.boolean(),
  safeguards: z.array(z.object({ name: z.enum(SAFEGUARDS), in_place: z.boolean() })),
  endings: z.object({
    retried: z.int(),
    fell_back: z.int(),
    tolerated: z.int(),
    failed: z.int(),
    refused: z.int().describe("A refusal is an answer, and no fault."),
  }),
});

export const recoverabilityEvidenceSchema = z.object({
  steps: z.array(exposedStepSchema).describe("The steps that reach outside."),
  hidden_in_code: z.boolean().describe("It reaches outside from code, where no safeguard can be seen."),
});

export type ExposedStep = z.output<typeof exposedStepSchema>;
export type RecoverabilityEvidence = z.output<typeof recoverabilityEvidenceSchema>;

const ADVICE: Record<Safeguard, (step: string) => string> = {
  sent_once: (step) => `Stop the step "${step}" from being sent again: it writes, so it could act twice.`,
  timeout: (step) => `Give the step "${step}" a timeout of its own, shorter than the skill's.`,
  retry: (step) => `Let the step "${step}" retry: it only reads, so that is safe.`,
  fallback: (step) => `Give the step "${step}" a fallback, or make it optional.`,
};

function fixFor(skill: string, period: Period, steps: ExposedStep[]): Fix | undefined {
  const gaps = steps.flatMap(({ step, safeguards, endings }) =>
    safeguards.flatMap(({ name, in_place }) => (in_place ? [] : { step, name, failed: endings.failed })),
  );
  gaps.sort((a, b) => b.failed - a.failed || SAFEGUARDS.indexOf(a.name) - SAFEGUARDS.indexOf(b.name));
  const gap = gaps.find(({ name }) => name === "sent_once") ?? gaps[0];
  const [worst] = steps.toSorted((a, b) => b.endings.failed - a.endings.failed);
  const failed = worst?.endings.failed ?? 0;
  if (gap && (gap.name === "sent_once" || gap.failed > 0 || failed === 0))
    return { text: ADVICE[gap.name](gap.step), href: editorHref(skill, "steps") };
  if (!worst || failed === 0) return undefined;
  return {
    text: `Find out why the step "${worst.step}" ended ${pluralize(failed, "call")} despite its safeguards.`,
    href: failedCallsHref(skill, period),
  };
}

export function scoreRecoverability(skill: string, period: Period, evidence: RecoverabilityEvidence): Score {
  const { steps } = evidence;
  if (evidence.hidden_in_code) {
    const note =
      "It reaches outside from its code, where timeouts, retries and fallbacks cannot be counted. It takes at least one step that reaches outside.";
    return unscored("not_enough_data", { formula, note });
  }
  if (steps.length === 0) {
    const note = "It reaches nothing outside, so there is no fault to recover from.";
    return unscored("not_applicable", { formula, note });
  }
  const wanted = steps.flatMap(({ safeguards }) => safeguards);
  const live = { good: 0, of: 0 };
  for (const { retried, fell_back, tolerated, failed } of steps.map(({ endings }) => endings)) {
    live.good += retried + fell_back + tolerated;
    live.of += retried + fell_back + tolerated + failed;
  }
  const inPlace = wanted.filter(({ in_place }) => in_place).length;
  const { share, working } = weighEvidence({ good: inPlace, of: wanted.length }, live);
  return scored(share, working, {
    formula,
    note: live.of === 0 ? "No step has met a fault, so this rests on its safeguards alone." : undefined,
    fix: fixFor(skill, period, steps),
  });
}
