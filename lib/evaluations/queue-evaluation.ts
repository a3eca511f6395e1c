import { costOf, NO_TOKENS } from "@/lib/connectors/model/price";
import type { Transaction } from "@/lib/platform/database/db";
import { agentCaller } from "@/lib/routing/agent-caller";
import type { RuntimeServices } from "@/lib/runtime/services";
import { modelOf } from "./make-setting";
import { type Plan, SIDES } from "./plan";

type Owner = { createdBy: string; rolloutId?: string; improvementId?: string };

/** Whichever replica has the turn runs it. */
export async function queueEvaluation(
  services: RuntimeServices,
  tx: Transaction,
  plan: Plan,
  owner: Owner,
): Promise<string> {
  const { vault, now, keyring } = services;
  const models = SIDES.map((side) => modelOf(services, plan.models[side]));
  const isPriced = models.every(({ settings, model }) => costOf(settings, model, NO_TOKENS) !== null);
  const { id } = await tx.evaluation.create({
    select: { id: true },
    data: {
      ...owner,
      agentId: agentCaller(keyring, plan.agent, []).agent.id,
      skills: plan.skills,
      status: "running",
      caseCount: plan.cases.length,
      sealedPlan: vault.seal(plan),
      cost: isPriced ? 0 : null,
      createdAt: now(),
      // Ahead of those that have had a turn.
      advancedAt: new Date(0),
    },
  });
  return id;
}
