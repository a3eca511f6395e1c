import type { Refusal } from "@/lib/platform/refusal";
import type { OpenCall, Target } from "@/lib/runtime/open-call";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";

/** A step that may be passed over, or has a stand-in, is left to fail by itself. What code will ask is not known. */
function needsModel({ connections }: RuntimeServices, { steps, capabilities }: SkillDefinition): boolean {
  const asking = steps.filter(({ action }) => action === "llm");
  if (asking.length > 0)
    return asking.some((step) => !step.optional && step.fallback === undefined && step.when === undefined);
  return (capabilities.connections ?? []).some((name) => connections.find(name)?.type === "model");
}

/** Turns a call away before its first step, so that none stops at the model with its writes half made. */
export async function whyNoBudget({ frame }: OpenCall, target: Target): Promise<Refusal | undefined> {
  const { services, caller, policy } = frame;
  if (caller.agent.budgetPerDay === undefined || target.builtIn) return undefined;
  const { definitions } = services.catalogue.bindingOf(target.definition);
  if (!definitions.some((definition) => needsModel(services, definition))) return undefined;
  return services.spending.whySpent(caller.agent, policy.purpose);
}
