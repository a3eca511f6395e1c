import type { Platform } from "@/lib/platform/platform";
import { DAY_MS, type Slot } from "@/lib/platform/time-range";
import { BUDGETED } from "./spender";

/** The share of a budget at which an alert fires. */
export const NEAR_SHARE = 0.8;

export type DaysSpending = { spent: number; unpriced_requests: number };

export const NOTHING_SPENT: DaysSpending = { spent: 0, unpriced_requests: 0 };

/** A day of UTC, on which all replicas agree. */
export function budgetDay(now: Date): Slot {
  const from = Math.floor(now.getTime() / DAY_MS) * DAY_MS;
  return { from: new Date(from), to: new Date(from + DAY_MS) };
}

/** Without the noise of binary fractions, by which ten requests at 0.1 would stay short of a budget of 1. */
export function roundMoney(amount: number): number {
  return Number(amount.toPrecision(12));
}

const SUMS = `
  SELECT agent, sum(cost) AS spent, sum(unpriced_requests) AS unpriced_requests FROM model_usage
  WHERE user_id = '' AND agent = ANY ($1) AND hour >= $2 AND hour < $3 AND purpose = ANY ($4) GROUP BY 1`;

/** What counts against these agents' budgets. An agent that has asked no model has no entry. */
export async function spentOn(
  { pool }: Pick<Platform, "pool">,
  agents: string[],
  { from, to }: Slot,
): Promise<Map<string, DaysSpending>> {
  const { rows } = await pool.query<DaysSpending & { agent: string }>(SUMS, [agents, from, to, BUDGETED]);
  return new Map(rows.map(({ agent, ...day }) => [agent, { ...day, spent: roundMoney(day.spent) }]));
}
