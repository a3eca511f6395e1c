import type { Caller } from "@/lib/access/caller";
import { newCallId } from "@/lib/calls/call-id";
import { DEFAULT_MODEL_CONNECTION } from "@/lib/connectors/choose-connection";
import { isJsonObject, type Json } from "@/lib/platform/json";
import { MASK, scrubberFor } from "@/lib/platform/scrub";
import type { ModelRun } from "@/lib/releases/routing-evidence";
import type { Release } from "@/lib/routing/catalogue";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition, Step } from "@/lib/skills/document";
import { shownValue, sideOf } from "./pair-detail";
import { runShadow } from "./run-shadow";

const MODEL_TIMEOUT_MS = 20_000;

export function hasModel({ connections }: RuntimeServices): boolean {
  return connections.find(DEFAULT_MODEL_CONNECTION)?.type === "model";
}

async function argumentsFor(
  services: RuntimeServices,
  definition: SkillDefinition,
  request: string,
  signal: AbortSignal,
): Promise<Json> {
  const { name, description, input_schema } = definition;
  const params = {
    system: `Fill in the arguments of the tool "${name}" from the user's request. The tool: ${description}`,
    prompt: request,
    schema: input_schema,
  };
  const { answer } = await services.door.send(
    { action: "llm", connection: DEFAULT_MODEL_CONNECTION, params },
    {
      signal: AbortSignal.any([signal, AbortSignal.timeout(MODEL_TIMEOUT_MS)]),
      callId: newCallId(services.now()),
      skill: name,
      skillEffect: "read",
      capabilities: {},
      fromCode: false,
      capturesWrites: true,
      readArtifact: () => Promise.reject(new Error("A model's request has no attachments.")),
      trace: { status: "running" },
    },
  );
  return answer ?? null;
}

/** Nothing released vouches for a new skill's own marks of what reads, so they are left out. */
function unmarked(definition: SkillDefinition): SkillDefinition {
  const steps = definition.steps.map(
    ({ effect, fallback, ...step }): Step => ({
      ...step,
      effect: effect === "read" ? undefined : effect,
      fallback: isJsonObject(fallback) && fallback.effect === "read" ? undefined : fallback,
    }),
  );
  return { ...definition, steps };
}

/** Has the model call a new skill for a real request, in shadow. A write ends the run. Rejects if the model fails. */
export async function tryOnRequest(
  services: RuntimeServices,
  release: Release,
  { query, caller }: { query: string; caller: Caller },
  signal: AbortSignal,
): Promise<ModelRun> {
  const { definition } = release;
  const input = await argumentsFor(services, definition, query, signal);
  const sample = {
    caller,
    sent: input,
    input,
    remembered: [],
    tape: [],
    sensitive: [],
    memory: {},
    artifacts: [],
  };
  const [, ...nested] = services.catalogue.bindingOf(definition).definitions;
  const run = await runShadow(
    services,
    sample,
    release,
    {
      released: [unmarked(definition), ...nested],
      accepts: () => false,
    },
    signal,
  );
  const scrub = scrubberFor(run.sensitive, MASK, { cutOff: true });
  const { output, error, writes } = sideOf(
    { ...run, writes: run.replay.writes.map(({ request }) => request) },
    [definition],
    scrub,
  );
  return {
    query,
    input: shownValue(input, scrub),
    output,
    error: run.replay.halt ? undefined : error,
    writes,
  };
}
