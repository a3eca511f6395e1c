import { setTimeout as sleep } from "node:timers/promises";
import { withDeadline } from "@/lib/platform/deadline";
import { isRefusalKind, toFailure } from "@/lib/platform/failure";
import { afterTimeout } from "@/lib/runtime/after-timeout";
import type { Site } from "@/lib/runtime/frame";
import { type Answer, childrenOf, openSpan, traced, tracedError } from "@/lib/runtime/spans";
import type { Operation, Step } from "@/lib/skills/document";
import { fallbackOperation } from "@/lib/skills/steps/actions";
import { performOperation } from "./perform-operation";
import { holdsInRun, renderInRun } from "./render-in-run";
import { attemptsOf, pauseAfter } from "./retry";

function performInTime(site: Site, step: Step, operation: Operation): Promise<Answer> {
  if (!step.timeout_ms) return performOperation(site, operation);
  const deadline = {
    ms: step.timeout_ms,
    what: `The step "${site.stepId}"`,
    next: afterTimeout(site.run),
    parent: site.signal,
  };
  return withDeadline(deadline, (signal) => performOperation({ ...site, signal }, operation));
}

function performBelow(site: Site, label: string, step: Step, operation: Operation): Promise<Answer> {
  const span = openSpan(site.run.frame, childrenOf(site.span), label, operation.action);
  return traced(site.run.frame, span, () => performInTime({ ...site, span }, step, operation));
}

/** Nothing is tried twice unless the step says `retry`, and then only after a failure that may pass. */
async function performWithRetries(site: Site, step: Step): Promise<Answer> {
  const attempts = attemptsOf(step);
  if (attempts === 1) return performInTime(site, step, step);
  for (let attempt = 1; ; attempt++) {
    try {
      return await performBelow(site, `attempt ${attempt}`, step, step);
    } catch (error) {
      if (attempt === attempts || site.signal.aborted || !toFailure(error).transient) throw error;
      await sleep(pauseAfter(step, attempt, Math.random()), undefined, { signal: site.signal }).catch(() => {
        throw site.signal.reason;
      });
    }
  }
}

export async function runStep(site: Site, step: Step): Promise<Answer> {
  if (step.when !== undefined && !(await holdsInRun(site, step.when))) {
    site.span.status = "skipped";
    site.span.note = "Its condition was false.";
    return null;
  }
  try {
    return await performWithRetries(site, step);
  } catch (error) {
    const failure = toFailure(error);
    if (step.fallback === undefined || isRefusalKind(failure.kind) || site.signal.aborted) throw failure;
    const operation = fallbackOperation(step);
    const fallbackSite = { ...site, stepId: `${site.stepId}.fallback` };
    site.span.error = tracedError(failure);
    const answer = await (operation
      ? performBelow(fallbackSite, "fallback", step, operation)
      : renderInRun(site, step.fallback));
    site.span.status = "recovered";
    return answer;
  }
}
