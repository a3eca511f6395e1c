import type { Span } from "@/lib/calls/call";
import { Failure, toFailure } from "@/lib/platform/failure";
import { inWords } from "@/lib/platform/message";
import type { Run } from "@/lib/runtime/frame";
import type { Aside } from "@/lib/runtime/output/asides";
import { openSpan, traced } from "@/lib/runtime/spans";
import type { SkillDefinition } from "@/lib/skills/document";
import { type PlannedStep, planSteps } from "@/lib/skills/steps/plan-steps";
import { nestedReaders } from "./nested-readers";
import { runStep } from "./run-step";

type Plan = { steps: Map<string, PlannedStep>; awaited: Set<string>; readers: string };

const plans = new WeakMap<SkillDefinition, Plan>();

function planOf(run: Run): Plan {
  const readers = nestedReaders(run);
  let plan = plans.get(run.definition);
  if (plan?.readers !== readers.join()) {
    const steps = planSteps(run.definition, readers);
    plan = {
      steps: new Map(steps.map((planned) => [planned.id, planned])),
      awaited: new Set(steps.flatMap(({ waitsFor }) => waitsFor)),
      readers: readers.join(),
    };
    plans.set(run.definition, plan);
  }
  return plan;
}

/**
 * Runs each step as soon as all that it waits for has ended, and puts its output in the run's scope.
 * Returns the steps that have no answer because a write was captured.
 */
export async function runSteps(
  run: Run,
  spans: Span[],
  signal: AbortSignal,
  cancel: (reason: Failure) => void,
): Promise<Set<string>> {
  const { frame, definition } = run;
  const { steps: plan, awaited } = planOf(run);
  const started = new Map<string, Promise<void>>();
  const unanswered = new Set<string>();
  let failure: Failure | undefined;

  const settle = async ({ id, step, needs, waitsFor }: PlannedStep): Promise<void> => {
    if (waitsFor.length > 0) await Promise.all(waitsFor.map(start));
    const span = openSpan(frame, spans, id, step.action);
    const missing = needs.find((earlier) => unanswered.has(earlier));
    if (failure || missing || signal.aborted) {
      span.status = "skipped";
      span.note = missing
        ? `It needs the answer of "${missing}", which was held back.`
        : "The call had already failed.";
      unanswered.add(id);
      return;
    }
    try {
      const asides: Aside[] = [];
      const answer = await traced(frame, span, () =>
        runStep({ run, stepId: id, span, signal, asides }, step, awaited.has(id)),
      );
      if (answer === undefined) unanswered.add(id);
      else if (span.status !== "skipped") run.scope.steps[id] = answer;
      if (asides.length > 0) run.asides.set(id, asides);
    } catch (error) {
      if (step.optional && !signal.aborted) {
        span.tolerated = true;
        span.note = inWords("step.tolerated");
        return;
      }
      failure ??= toFailure(error);
      // A write under way is left to finish, so that its outcome is known.
      if (!frame.services.catalogue.writes(definition) && plan.size > 1) {
        cancel(new Failure("internal", "step.cancelled", { id }));
      }
    }
  };

  const start = (id: string): Promise<void> | undefined => {
    const planned = plan.get(id);
    if (planned && !started.has(id)) started.set(id, settle(planned));
    return started.get(id);
  };

  await Promise.all([...plan.keys()].map(start));
  if (failure) throw failure;
  signal.throwIfAborted();
  return unanswered;
}
