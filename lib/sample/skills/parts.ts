import type { Json, JsonObject } from "@/lib/platform/json";
import type { Named } from "@/lib/sample/story/choose-names";
import type { Step } from "@/lib/skills/document";

export const ORDER_ID = {
  order_id: { type: "integer", required: true, description: "The order's number, such as 10234." },
};

export function query(named: Named, id: string, sql: string): Step {
  return { id, action: "sql", connection: named("shop_db"), params: { query: sql } };
}

/** Fails the call with `message` unless the step `after` found a row. */
export function foundIn(after: string, message: string): Step {
  return { id: "found", action: "assert", params: { that: `steps.${after}.row_count`, message } };
}

/** What a test gives in place of the database's answer. */
export function rows(...found: JsonObject[]): Json {
  return { rows: found, row_count: found.length };
}
