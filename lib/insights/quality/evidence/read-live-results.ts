import { errorCauses } from "@/lib/insights/counts/error-causes";
import { figuresOverTime } from "@/lib/insights/counts/figures-over-time";
import type { CorrectnessEvidence } from "@/lib/insights/quality/scores/score-correctness";
import { blameDependsOnStep, sortFailures } from "@/lib/insights/quality/scores/sort-failures";
import type { ErrorKind } from "@/lib/platform/failure";
import type { Slot } from "@/lib/platform/time-range";
import type { PublishedSkill } from "@/lib/routing/catalogue-skill";
import type { RuntimeServices } from "@/lib/runtime/services";

const MAX_CAUSES = 1_000;

export async function readLiveResults(
  services: RuntimeServices,
  { name: skill, stable }: PublishedSkill,
  slot: Slot,
): Promise<Omit<CorrectnessEvidence, "tests">> {
  const { total } = await figuresOverTime(services, { skill }, [slot]);
  const isUnclear = (Object.keys(total.failures_by_kind) as ErrorKind[]).some(blameDependsOnStep);
  const inSteps: Partial<Record<ErrorKind, number>> = {};
  for (const { kind, step, calls } of isUnclear
    ? await errorCauses(services, { skill }, slot, MAX_CAUSES)
    : []) {
    const lacksExecutor = kind === "unmet_dependency" && stable.definition.needs_executor;
    if (step !== null || lacksExecutor) inSteps[kind] = (inSteps[kind] ?? 0) + calls;
  }
  return { succeeded: total.calls - total.failures, ...sortFailures(total.failures_by_kind, inSteps) };
}
