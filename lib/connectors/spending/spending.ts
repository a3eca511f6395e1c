import { headerText } from "@/lib/access/header-text";
import type { AgentIdentity } from "@/lib/access/keyring";
import type { Connections } from "@/lib/connectors/connections";
import type { ConnectionSettings } from "@/lib/connectors/kinds";
import { costOf, type Tokens } from "@/lib/connectors/model/price";
import { secondsUntil } from "@/lib/platform/counters";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { startOfHour } from "@/lib/platform/time-range";
import { budgetDay, NOTHING_SPENT, spentOn } from "./budget";
import { BUDGETED, type Purpose, type Spender } from "./spender";

/** A skill's definition within a request, by our own count. */
export type Definition = { skill: string; tokens: number; called?: boolean };

export type Spent = Spender & {
  connection: string;
  model: string;
  tokens: Tokens;
  estimated?: boolean;
  /** Those that the request was made with, where they may not be the saved ones. */
  settings?: ConnectionSettings;
  definitions?: Definition[];
};

/** The columns of `model_usage` that add up. */
export const COUNTS = [
  "requests",
  "input_tokens",
  "cached_tokens",
  "output_tokens",
  "cost",
  "unpriced_requests",
  "estimated_requests",
];

/** The row of all users comes first, so that two statements take their locks in one order. */
const ADD = `
  INSERT INTO model_usage AS old (user_id, agent, hour, purpose, skill, connection, model, ${COUNTS.join(", ")})
  SELECT user_id, $2, $3, $4, $5, $6, $7, 1, $8, $9, $10, $11, $12, $13 FROM unnest($1::text[]) AS user_id
  ON CONFLICT (user_id, agent, hour, purpose, skill, connection, model)
  DO UPDATE SET ${COUNTS.map((count) => `${count} = old.${count} + excluded.${count}`).join(", ")}`;

/** In order of name, for the same reason. */
const ADD_DEFINITIONS = `
  INSERT INTO definition_usage AS old (hour, agent, skill, requests, called, input_tokens, cost, unpriced_requests)
  SELECT $1, $2, skill, 1, coalesce(called::int, 0), tokens, tokens * $3, $4
  FROM json_to_recordset($5) AS held (skill text, tokens float8, called boolean) ORDER BY skill
  ON CONFLICT (hour, agent, skill) DO UPDATE SET ${[
    "requests",
    "called",
    "input_tokens",
    "cost",
    "unpriced_requests",
  ]
    .map((count) => `${count} = old.${count} + excluded.${count}`)
    .join(", ")}`;

/** The account of every request to a model. */
export class Spending {
  readonly #platform: Platform;
  readonly #connections: Connections;

  constructor(platform: Platform, connections: Connections) {
    this.#platform = platform;
    this.#connections = connections;
  }

  /** Adds one request, at today's price. It never rejects, since the answer has been paid for. */
  async record(spent: Spent): Promise<void> {
    const { pool, now, log } = this.#platform;
    const { purpose, agent, user, skill, connection, model, tokens, estimated, definitions = [] } = spent;
    const settings = spent.settings ?? this.#connections.find(connection)?.open?.settings;
    const priced = (part: Tokens): number | null =>
      settings?.type === "model" ? costOf(settings, model, part) : null;
    const cost = priced(tokens);
    const hour = startOfHour(now());
    const values = [
      user ? ["", headerText(user)] : [""],
      ...[agent ?? "", hour, purpose, skill ?? "", connection, model],
      ...[tokens.input_tokens, tokens.cached_tokens, tokens.output_tokens],
      ...[cost ?? 0, cost === null ? 1 : 0, estimated ? 1 : 0],
    ];
    try {
      await pool.query(ADD, values);
      if (definitions.length === 0) return;
      // No provider says which tokens were the cached ones, so each has the request's mean price.
      const each = (priced({ ...tokens, output_tokens: 0 }) ?? 0) / Math.max(tokens.input_tokens, 1);
      const unpriced = cost === null ? 1 : 0;
      await pool.query(ADD_DEFINITIONS, [hour, agent ?? "", each, unpriced, JSON.stringify(definitions)]);
    } catch (error) {
      log.error({ err: error, agent, model, ...tokens }, "Cannot record a model's tokens");
    }
  }

  /** The refusal, once the agent's budget is spent. It reads the database each time, so all replicas agree. */
  async whySpent(
    { name, budgetPerDay: budget }: AgentIdentity,
    purpose: Purpose,
  ): Promise<Refusal | undefined> {
    if (budget === undefined || !BUDGETED.includes(purpose)) return undefined;
    const now = this.#platform.now();
    const day = budgetDay(now);
    const { spent } = (await spentOn(this.#platform, [name], day)).get(name) ?? NOTHING_SPENT;
    if (spent < budget) return undefined;
    return new Refusal(429, "agent.budget_spent", {
      budget: String(budget),
      retryAfterSeconds: secondsUntil(day.to, now),
    });
  }
}
