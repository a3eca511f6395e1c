import { headerText } from "@/lib/access/header-text";
import type { Connections } from "@/lib/connectors/connections";
import { costOf, type Tokens } from "@/lib/connectors/model/price";
import type { Platform } from "@/lib/platform/platform";
import { startOfHour } from "@/lib/platform/time-range";
import type { Spender } from "./spender";

export type Spent = Spender & { connection: string; model: string; tokens: Tokens; estimated?: boolean };

const COUNTS = [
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
    const { purpose, agent, user, skill, connection, model, tokens, estimated } = spent;
    const settings = this.#connections.find(connection)?.open?.settings;
    const cost = settings?.type === "model" ? costOf(settings, model, tokens) : null;
    const values = [
      user ? ["", headerText(user)] : [""],
      ...[agent ?? "", startOfHour(now()), purpose, skill ?? "", connection, model],
      ...[tokens.input_tokens, tokens.cached_tokens, tokens.output_tokens],
      ...[cost ?? 0, cost === null ? 1 : 0, estimated ? 1 : 0],
    ];
    await pool
      .query(ADD, values)
      .catch((error: unknown) => log.error({ err: error }, "Cannot record a model's tokens"));
  }
}
