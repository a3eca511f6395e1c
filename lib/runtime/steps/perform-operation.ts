import type { JsonObject } from "@/lib/platform/json";
import type { Site } from "@/lib/runtime/frame";
import type { Answer } from "@/lib/runtime/spans";
import { renderParams } from "@/lib/runtime/templates/render-params";
import type { Operation } from "@/lib/skills/document";
import { tightened } from "@/lib/skills/effect-limit";
import { findAction } from "@/lib/skills/steps/actions";
import { resolveInRun } from "./render-in-run";
import { runAction } from "./run-action";
import { runCode } from "./run-code";

/** An `effect` on code or on a nested skill is the most that its requests may do. */
function limited(site: Site, { effect }: Operation): Site {
  if (!effect) return site;
  return { ...site, limit: tightened(site.run.limit, { effect, by: "step", name: site.stepId }) };
}

/** The params of a step's first attempt. Its retries send the same, so that a generated key stays one key. */
export type Rendered = { params?: JsonObject };

/** Runs a step's action, or its fallback's, once. */
export async function performOperation(
  site: Site,
  operation: Operation,
  rendered: Rendered,
): Promise<Answer> {
  const { action: name, connection, effect } = operation;
  const action = findAction(name);
  rendered.params ??= action?.unrendered
    ? operation.params
    : renderParams(name, operation.params, await resolveInRun(site, operation.params));
  // A shadow run tells requests apart by this object.
  const params = { ...rendered.params };
  if (!action) {
    site.span.params = params;
    return runCode(limited(site, operation), name, params, connection);
  }
  const { responses, definition } = site.run;
  return runAction(
    action.connection ? site : limited(site, operation),
    action,
    { action: name, connection, effect, params },
    {
      fromCode: false,
      capabilities: definition.capabilities,
      standIn: () =>
        responses && Object.hasOwn(responses, site.stepId)
          ? { answer: responses[site.stepId] ?? null }
          : undefined,
    },
  );
}
