import { headerText } from "@/lib/access/header-text";
import type { Span } from "@/lib/calls/call";
import { withDeadline } from "@/lib/platform/deadline";
import { Failure } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { describeProblems, type FieldProblem } from "@/lib/platform/refusal";
import { beyondCeiling, CEILING, type Ceiling } from "@/lib/skills/ceiling";
import type { SkillDefinition } from "@/lib/skills/document";
import { ownEffect } from "@/lib/skills/effect";
import { tightened } from "@/lib/skills/effect-limit";
import { scriptsNote } from "@/lib/skills/scripts/script-call";
import { runKind } from "@/lib/skills/steps/actions";
import { stepsRead } from "@/lib/skills/steps/plan-steps";
import { findTemplates } from "@/lib/skills/templates/find-templates";
import { afterTimeout } from "./after-timeout";
import type { Frame, Placement, Run } from "./frame";
import { refuseWithheldContents } from "./gates/withheld";
import { type Aside, passedOn, stillWhole } from "./output/asides";
import { filterOutput } from "./output/filter-output";
import { type Answer, openSpan, traced } from "./spans";
import { renderInRun } from "./steps/render-in-run";
import { runCode } from "./steps/run-code";
import { runSteps } from "./steps/run-steps";

const checked = new WeakMap<
  SkillDefinition,
  { ceiling: Ceiling; excess: FieldProblem[]; effect: Run["effect"] }
>();

/** A ceiling that an admin lowers binds the skills that were published under the old one too. */
function allowedEffect(definition: SkillDefinition, ceiling: Ceiling): Run["effect"] {
  let known = checked.get(definition);
  if (known?.ceiling !== ceiling) {
    known = { ceiling, excess: beyondCeiling(definition, ceiling), effect: ownEffect(definition) };
    checked.set(definition, known);
  }
  if (known.excess.length > 0)
    throw new Failure("denied", "ceiling.stops_skill", { problems: describeProblems(known.excess) });
  return known.effect;
}

async function stepsResult(
  run: Run,
  unanswered: Set<string>,
  signal: AbortSignal,
  asides: Aside[],
): Promise<Answer> {
  const { result, steps } = run.definition;
  const ids = steps.map(({ id }) => String(id));
  if (result === undefined) {
    const last = ids.findLast((id) => unanswered.has(id) || Object.hasOwn(run.scope.steps, id));
    if (last === undefined) return null;
    asides.push(...(run.asides.get(last) ?? []));
    return run.scope.steps[last];
  }
  if (unanswered.size > 0 && stepsRead(findTemplates(result, ""), ids).some((id) => unanswered.has(id)))
    return undefined;
  asides.push(...passedOn(result, run.asides));
  return renderInRun({ run, signal }, result);
}

async function produce(
  run: Run,
  spans: Span[],
  signal: AbortSignal,
  cancel: (reason: Failure) => void,
  asides: Aside[],
): Promise<Answer> {
  const { frame, definition } = run;
  if (runKind(definition) !== "code")
    return stepsResult(run, await runSteps(run, spans, signal, cancel), signal, asides);
  const span = openSpan(frame, spans, "run", "run");
  return traced(frame, span, () =>
    runCode({ run, stepId: "run", span, signal, asides }, "run", run.scope.input),
  );
}

/** Runs one skill on input that is already valid, and cuts its output down to the schema. */
export async function runSkill(
  frame: Frame,
  definition: SkillDefinition,
  input: JsonObject,
  { depth, spans, parent, responses, asides, limit, endsAt = Number.POSITIVE_INFINITY }: Placement,
): Promise<Answer> {
  if (runKind(definition) === "instructions") {
    if (definition.needs_executor) {
      throw new Failure("unmet_dependency", "skill.needs_executor", { name: definition.name });
    }
    const scripts = scriptsNote(definition);
    return {
      instructions: definition.instructions,
      files: Object.keys(definition.files),
      ...(scripts && { scripts }),
    };
  }
  const { agent, userId, roles, conversationId } = frame.caller;
  const run: Run = {
    frame,
    definition,
    effect: allowedEffect(definition, frame.services.settings.get(CEILING)),
    limit: definition.effect
      ? tightened(limit, { effect: definition.effect, by: "skill", name: definition.name })
      : limit,
    endsAt: Math.min(endsAt, performance.now() + definition.timeout_ms),
    depth,
    responses,
    runSkill,
    asides: new Map(),
    scope: {
      input,
      steps: Object.create(null) as JsonObject,
      user: { id: headerText(userId), roles },
      agent: { name: agent.name },
      conversation: { id: headerText(conversationId) },
    },
  };
  const deadline = {
    ms: definition.timeout_ms,
    whyLate: (ms: number) => say("timeout.skill", { name: definition.name, ms, next: afterTimeout(run) }),
    parent,
  };
  const passed: Aside[] = [];
  const answer = await withDeadline(deadline, (signal, cancel) =>
    produce(run, spans, signal, cancel, passed),
  );
  if (answer === undefined) return undefined;
  refuseWithheldContents(frame, definition, answer);
  const output = filterOutput(definition.output_schema, answer);
  asides.push(...stillWhole(passed, output, definition));
  return output;
}
