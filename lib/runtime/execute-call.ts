import type { CallResult } from "@/lib/calls/call";
import { Failure, toFailure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { skillOfScripts } from "@/lib/skills/scripts/script-call";
import { runKind } from "@/lib/skills/steps/actions";
import { canBeCancelled, cancelled } from "./cancellation";
import { noteFailure, noteSuccess } from "./gates/conversation";
import { nestedReleases } from "./nested-releases";
import type { OpenCall, Target } from "./open-call";
import type { Aside } from "./output/asides";
import { failureMedia } from "./output/failure-media";
import { presentResult, type Result } from "./output/present-result";
import { type Outcome, recordCall } from "./record-call";
import { recordWrite } from "./record-write";
import { runSkill } from "./run-skill";

const GRACE_MS = 15_000;
const TOO_LATE = new Failure("timeout", "call.recording_too_slow");

/** By this time a call has ended, or the process that ran it has. */
function overdueAt(now: Date, { definition }: Target): Date {
  return new Date(now.getTime() + definition.timeout_ms + GRACE_MS);
}

function makesWrites({ frame }: OpenCall, { definition }: Target): boolean {
  return frame.policy.writes && frame.services.catalogue.writes(definition);
}

/** A script succeeds whatever its exit code, and must not pass for the check that its skill's own code makes. */
function standsForSkill({ definition }: Target): boolean {
  const skill = skillOfScripts(definition);
  return !skill || runKind(skill) === "instructions";
}

function signalOf(call: OpenCall, target: Target): AbortSignal | undefined {
  const { signal, cancelsWrites, frame } = call;
  if (!signal || !makesWrites(call, target)) return signal;
  return cancelsWrites && canBeCancelled(frame.services.catalogue, target.definition) ? signal : undefined;
}

async function resultOf(call: OpenCall, target: Target, input: JsonObject): Promise<Result> {
  const { frame, trace } = call;
  const { definition, builtIn } = target;
  if (builtIn) return { output: await builtIn(frame, input) };
  const observation = frame.services.observer.observe(call, target);
  if (observation?.ready) await observation.ready;
  const parent = signalOf(call, target);
  const asides: Aside[] = [];
  let output: Json | undefined;
  let failure: Failure | undefined;
  try {
    output =
      (await runSkill(frame, definition, input, {
        depth: 0,
        spans: trace.steps,
        parent,
        asides,
      })) ?? null;
  } catch (error) {
    failure = parent?.aborted ? cancelled(trace.steps) : toFailure(error);
    throw failure;
  } finally {
    // A cancelled call says nothing about its version.
    if (!parent?.aborted) observation?.end(output, failure);
  }
  // Instructions are for the model to read whole.
  return runKind(definition) === "instructions"
    ? { output }
    : presentResult(frame, definition.name, output, asides);
}

/** Runs a call that has passed every gate, and records it. */
export async function executeCall(call: OpenCall, target: Target, input: JsonObject): Promise<CallResult> {
  const { frame, skill } = call;
  const { catalogue, now, log } = frame.services;
  frame.nested ??= nestedReleases(catalogue, target.definition);
  if (makesWrites(call, target)) {
    const dueAt = overdueAt(now(), target);
    await recordCall(call, { status: "running", dueAt });
    // It would be overdue while it ran, or a repeat has found no record of it and taken its place.
    const isLate = overdueAt(now(), target).getTime() - dueAt.getTime() > GRACE_MS;
    if (isLate || (call.lease && !(await call.lease.isOwn())))
      return recordCall(call, { status: "failed", failure: TOO_LATE });
  }
  let outcome: Outcome;
  try {
    outcome = { status: "succeeded", ...(await resultOf(call, target, input)) };
  } catch (error) {
    const failure = toFailure(error);
    outcome = { status: "failed", failure, ...(await failureMedia(frame, skill, failure)) };
  }
  const result = await (makesWrites(call, target) ? recordWrite : recordCall)(call, outcome);
  if (outcome.status === "succeeded" && frame.policy.counts && !target.builtIn) {
    frame.services.searchLog.noteSuccess(frame.caller, skill, {
      request: call.userRequest,
      isPrivate: frame.isPrivate,
    });
  }
  const isCancelled = outcome.status === "failed" && outcome.failure.kind === "cancelled";
  if (frame.caller.conversationId && !isCancelled) {
    // The call has happened, so its answer must reach the caller whatever becomes of this.
    const noted =
      outcome.status === "succeeded"
        ? noteSuccess(frame, skill, standsForSkill(target))
        : noteFailure(frame, skill);
    await noted.catch((error: unknown) =>
      log.error({ err: error, call_id: frame.callId }, "Cannot update the conversation"),
    );
  }
  return result;
}
