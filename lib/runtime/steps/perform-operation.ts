import { Failure } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import type { Site } from "@/lib/runtime/frame";
import { passedOn } from "@/lib/runtime/output/asides";
import type { Answer } from "@/lib/runtime/spans";
import { asText } from "@/lib/runtime/templates/render";
import { renderParams } from "@/lib/runtime/templates/render-params";
import type { Operation } from "@/lib/skills/document";
import { tightened } from "@/lib/skills/effect-limit";
import { isOutsideAction } from "@/lib/skills/steps/actions";
import { textOf } from "@/lib/skills/text-of";
import { callNested } from "./call-nested";
import { extractText } from "./extract-text";
import { holdsInRun, renderInRun, resolveInRun } from "./render-in-run";
import { runCode } from "./run-code";
import { sendOutside } from "./send-outside";

async function assert(site: Site, { params }: Operation): Promise<Answer> {
  site.span.params = params;
  if (await holdsInRun(site, params.that ?? false)) return true;
  const message = asText(await renderInRun(site, params.message ?? null));
  throw new Failure("business", message || `The check "${site.stepId}" did not hold.`);
}

/** An `effect` on code or on a nested skill is the most that its requests may do. */
function limited(site: Site, { effect }: Operation): Site {
  if (!effect) return site;
  return { ...site, limit: tightened(site.run.limit, effect, `The step "${site.stepId}"`) };
}

/** The params of a step's first attempt. Its retries send the same, so that a generated key stays one key. */
export type Rendered = { params?: JsonObject };

/** Runs a step's action, or its fallback's, once. */
export async function performOperation(
  site: Site,
  operation: Operation,
  rendered: Rendered,
): Promise<Answer> {
  const { action, connection, effect } = operation;
  if (action === "assert") return assert(site, operation);

  rendered.params ??= renderParams(action, operation.params, await resolveInRun(site, operation.params));
  // A shadow run tells requests apart by this object.
  const params = { ...rendered.params };
  if (action === "template") {
    site.asides.push(...passedOn(operation.params.value, site.run.asides));
    return params.value ?? null;
  }

  const { responses, definition } = site.run;
  const standIn =
    responses && Object.hasOwn(responses, site.stepId)
      ? { answer: responses[site.stepId] ?? null }
      : undefined;
  if (isOutsideAction(action)) {
    const origin = { fromCode: false, capabilities: definition.capabilities, standIn };
    return sendOutside(site, { action, connection, effect, params }, origin);
  }
  site.span.params = params;
  if (action === "extract") return standIn ? standIn.answer : extractText(site, params);
  if (action === "skill")
    return standIn
      ? standIn.answer
      : callNested(limited(site, operation), textOf(operation.params.name), params.input);
  return runCode(limited(site, operation), action, params, connection);
}
