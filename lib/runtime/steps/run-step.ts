import { setTimeout as sleep } from "node:timers/promises";
import { writeSpans } from "@/lib/calls/sent-writes";
import { withDeadline } from "@/lib/platform/deadline";
import { isRefusalKind, toFailure } from "@/lib/platform/failure";
import { say } from "@/lib/platform/message";
import { afterTimeout } from "@/lib/runtime/after-timeout";
import type { Site } from "@/lib/runtime/frame";
import { type Answer, childrenOf, openSpan, traced, tracedError } from "@/lib/runtime/spans";
import type { Operation, Step } from "@/lib/skills/document";
import { mayWrite } from "@/lib/skills/effect";
import { fallbackOperation } from "@/lib/skills/steps/actions";
import { nestedReaders } from "./nested-readers";
import { performOperation, type Rendered } from "./perform-operation";
import { holdsInRun, renderInRun } from "./render-in-run";
import { attemptsOf, isRepeatable, pauseAfter } from "./retry";

type Work = (site: Site) => Promise<Answer>;

/** How much of the skill's remaining time a step may take when the call can do without it. */
const SHARE = { last: 0.9, followed: 0.5 };

function timeLeft({ run, endsAt = run.endsAt }: Site): number {
  return endsAt - performance.now();
}

function within(site: Site, ms: number, work: Work): Promise<Answer> {
  const deadline = {
    ms,
    whyLate: (ms: number) => say("timeout.step", { step: site.stepId, ms, next: afterTimeout(site.run) }),
    parent: site.signal,
  };
  const endsAt = performance.now() + Math.min(ms, timeLeft(site));
  return withDeadline(deadline, (signal) => work({ ...site, signal, endsAt }));
}

/** Its own `timeout_ms` wins over the share, as long as the call outlasts that. */
function withinShare(site: Site, { timeout_ms = 0 }: Step, isFollowed: boolean, work: Work): Promise<Answer> {
  const left = timeLeft(site);
  const share = left * (isFollowed ? SHARE.followed : SHARE.last);
  const ms = timeout_ms < left * SHARE.last ? Math.max(share, timeout_ms) : share;
  return within(site, Math.max(1, Math.round(ms)), work);
}

function performInTime(
  site: Site,
  step: Step,
  operation: Operation,
  rendered: Rendered = {},
): Promise<Answer> {
  if (!step.timeout_ms) return performOperation(site, operation, rendered);
  return within(site, step.timeout_ms, (timed) => performOperation(timed, operation, rendered));
}

function performBelow(
  site: Site,
  label: string,
  step: Step,
  operation: Operation,
  rendered?: Rendered,
): Promise<Answer> {
  const span = openSpan(site.run.frame, childrenOf(site.span), label, operation.action);
  return traced(site.run.frame, span, () => performInTime({ ...site, span }, step, operation, rendered));
}

/** Whether a write of the step may have gone through. If so, the trace says why it stops there. */
function stopsForWrite({ span }: Site): boolean {
  if (writeSpans([span]).length === 0) return false;
  span.note = "A write may have gone through, so it was not tried again.";
  return true;
}

/** Nothing is tried twice unless the step says `retry`, and then only after a failure that may pass. */
async function performWithRetries(site: Site, step: Step): Promise<Answer> {
  const attempts = attemptsOf(step);
  if (attempts === 1) return performInTime(site, step, step);
  const rendered: Rendered = {};
  for (let attempt = 1; ; attempt++) {
    try {
      return await performBelow(site, `attempt ${attempt}`, step, step, rendered);
    } catch (error) {
      const { transient, retryAfterMs } = toFailure(error);
      if (attempt === attempts || site.signal.aborted || !transient) throw error;
      if (!(step.action === "http" && isRepeatable(rendered.params ?? {})) && stopsForWrite(site))
        throw error;
      if (retryAfterMs !== undefined && retryAfterMs >= timeLeft(site)) {
        site.span.note =
          "The wait that was asked for is longer than the time left, so it was not tried again.";
        throw error;
      }
      const pause = pauseAfter(step, attempt, Math.random(), retryAfterMs);
      await sleep(pause, undefined, { signal: site.signal }).catch(() => {
        throw site.signal.reason;
      });
    }
  }
}

async function performOrFallBack(site: Site, step: Step, isFollowed: boolean): Promise<Answer> {
  const operation = fallbackOperation(step);
  try {
    return await withinShare(site, step, isFollowed || operation !== undefined, (timed) =>
      performWithRetries(timed, step),
    );
  } catch (error) {
    const failure = toFailure(error);
    if (isRefusalKind(failure.kind) || site.signal.aborted) throw failure;
    const { run } = site;
    if (operation && mayWrite(operation, run.definition, nestedReaders(run)) && stopsForWrite(site))
      throw failure;
    const fallbackSite = { ...site, stepId: `${site.stepId}.fallback` };
    site.span.error = tracedError(failure);
    const answer = await (operation
      ? performBelow(fallbackSite, "fallback", step, operation)
      : renderInRun(site, step.fallback ?? null));
    site.span.status = "recovered";
    return answer;
  }
}

/** `isFollowed`: other steps wait for it. */
export async function runStep(site: Site, step: Step, isFollowed: boolean): Promise<Answer> {
  if (step.when !== undefined && !(await holdsInRun(site, step.when))) {
    site.span.status = "skipped";
    site.span.note = "Its condition was false.";
    return null;
  }
  if (step.fallback === undefined) {
    if (!step.optional) return performWithRetries(site, step);
    return withinShare(site, step, isFollowed, (timed) => performWithRetries(timed, step));
  }
  if (!step.optional) return performOrFallBack(site, step, isFollowed);
  return withinShare(site, step, isFollowed, (timed) => performOrFallBack(timed, step, false));
}
