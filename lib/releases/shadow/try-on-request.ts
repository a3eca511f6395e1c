import type { Caller } from "@/lib/access/caller";
import { newCallId } from "@/lib/calls/call-id";
import { DEFAULT_MODEL_CONNECTION } from "@/lib/connectors/model/settings";
import { Routes } from "@/lib/connectors/shadow/route";
import { restsOnItsMark } from "@/lib/connectors/shadow/trusted-reads";
import type { Json } from "@/lib/platform/json";
import { newReadKey } from "@/lib/releases/evidence/difference-keys";
import type { ModelRun } from "@/lib/releases/routing-evidence";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { operationsOf } from "@/lib/skills/steps/actions";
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
  caller: Caller,
  signal: AbortSignal,
): Promise<Json> {
  const { name, description, input_schema } = definition;
  const params = {
    system: `Fill in the arguments of the tool "${name}" from the user's request. The tool: ${description}`,
    prompt: request,
    schema: input_schema,
  };
  const { answer } = await services.outbound.send(
    { action: "llm", connection: DEFAULT_MODEL_CONNECTION, params },
    {
      signal: AbortSignal.any([signal, AbortSignal.timeout(MODEL_TIMEOUT_MS)]),
      callId: newCallId(services.now()),
      caller,
      purpose: "shadow",
      skill: name,
      team: caller.agent.team,
      limit: { effect: "read", by: "trial", name },
      capabilities: {},
      fromCode: false,
      capturesWrites: true,
      readArtifact: () => Promise.reject(new Error("A model's request has no attachments.")),
      keepFile: () => Promise.reject(new Error("A model's answer has no files.")),
      trace: { status: "running" },
    },
  );
  return answer ?? null;
}

/** Nothing released vouches for what a new skill calls a read, unless Skillyard itself holds it to that. */
function vouchedFor(definition: SkillDefinition): SkillDefinition {
  return {
    ...definition,
    steps: definition.steps.filter(
      (step) => !operationsOf({ steps: [step] }).some(({ operation }) => restsOnItsMark(operation)),
    ),
  };
}

/** Has the model call a new skill for a real request, in shadow. Rejects if the model fails. */
export async function tryOnRequest(
  services: RuntimeServices,
  { row, candidate }: ActiveRollout,
  { query, caller }: { query: string; caller: Caller },
  signal: AbortSignal,
): Promise<ModelRun> {
  const { definition } = candidate;
  const input = await argumentsFor(services, definition, query, caller, signal);
  const recording = { draws: [], seed: query, clock: services.now().getTime() };
  const world = { caller, sent: input, remembered: [], tape: [], recording };
  const [, ...nested] = services.catalogue.bindingOf(definition).definitions;
  const routes = new Routes([definition, ...nested]);
  const rules = {
    released: [vouchedFor(definition), ...nested],
    routes,
    accepts: (route: string) => row.accepted.includes(newReadKey(route)),
  };
  const run = await runShadow(services, world, candidate, rules, signal);
  const { output, error, writes } = sideOf(run);
  const waits_for = run.halt && newReadKey(routes.ofRead(run.halt));
  return {
    query,
    input: shownValue(input),
    at: services.now().toISOString(),
    output,
    error,
    writes,
    waits_for,
  };
}
