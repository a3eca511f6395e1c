import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { chooseModel } from "@/lib/chat/provider/choose-model";
import { LoopFault } from "@/lib/chat/provider/dialect";
import { costOf, NO_TOKENS } from "@/lib/connectors/model/price";
import type { ConnectorServices } from "@/lib/connectors/services";
import {
  budgetDay,
  type DaysSpending,
  NEAR_SHARE,
  NOTHING_SPENT,
  roundMoney,
  spentOn,
} from "@/lib/connectors/spending/budget";
import { callFilterSchema } from "@/lib/insights/overview/call-filter";
import type { Prisma } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";

export const budgetSchema = z.object({
  name: z.string().describe("The agent's."),
  budget_per_day: z.number(),
  spent: z.number().describe("Today, on the requests that had a price."),
  unpriced_requests: z.int().describe("Today's requests that the budget could not count."),
  state: z.enum(["within", "near", "reached"]).describe(`It is near from ${NEAR_SHARE * 100}%.`),
  warning: z.string().nullable().describe("Why the budget cannot hold all of this agent's spending."),
  resets_at: z.string(),
});

export type Budget = z.output<typeof budgetSchema>;

function stateOf(spent: number, budget: number): Budget["state"] {
  if (spent >= budget) return "reached";
  return spent >= roundMoney(budget * NEAR_SHARE) ? "near" : "within";
}

function warningFor(
  { connections }: ConnectorServices,
  agent: Prisma.AgentGetPayload<object>,
  { unpriced_requests: count }: DaysSpending,
): string | null {
  const chosen = chooseModel(connections, agent);
  if (!(chosen instanceof LoopFault) && costOf(chosen.settings, chosen.model, NO_TOKENS) === null) {
    const { connection, model, settings } = chosen;
    return inWords("budget.no_price", { connection, model, isOwn: model === settings.model });
  }
  return count > 0 ? inWords("budget.unpriced_requests", { count }) : null;
}

/** How each agent that has a budget stands today. */
export async function readBudgets(
  services: ConnectorServices,
  where: Prisma.AgentWhereInput,
): Promise<Budget[]> {
  const agents = await services.db.agent.findMany({
    where: { ...where, budgetPerDay: { not: null } },
    orderBy: { name: "asc" },
  });
  if (agents.length === 0) return [];
  const day = budgetDay(services.now());
  const spending = await spentOn(
    services,
    agents.map(({ name }) => name),
    day,
  );
  return agents.map((agent) => {
    const today = spending.get(agent.name) ?? NOTHING_SPENT;
    const budget = agent.budgetPerDay as number;
    return {
      name: agent.name,
      budget_per_day: budget,
      ...today,
      state: stateOf(today.spent, budget),
      warning: warningFor(services, agent, today),
      resets_at: day.to.toISOString(),
    };
  });
}

export const listBudgets = verb({
  access: "library:read",
  scope: "open",
  input: callFilterSchema.pick({ agent: true, team: true }),
  run: async (services: ConnectorServices, _actor, { agent, team }): Promise<{ items: Budget[] }> => ({
    items: await readBudgets(services, { name: agent || undefined, team }),
  }),
});
