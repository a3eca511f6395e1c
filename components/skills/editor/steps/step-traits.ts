import { attemptsOf } from "@/lib/runtime/steps/retry";
import type { Step } from "@/lib/skills/document";

/** A word for each way in which a step departs from running once, always. */
export function stepTraits(step: Step): string[] {
  const traits = [
    step.when !== undefined && "conditional",
    step.depends_on?.length && `waits for ${step.depends_on.join(", ")}`,
    step.beside?.length && `beside ${step.beside.join(", ")}`,
    attemptsOf(step) > 1 && `${attemptsOf(step)} attempts`,
    step.timeout_ms !== undefined && `${step.timeout_ms} ms`,
    step.effect,
    step.fallback !== undefined && "fallback",
    step.optional && "optional",
  ];
  return traits.filter((trait) => typeof trait === "string");
}
