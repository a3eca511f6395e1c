import { shorten } from "@/lib/platform/shorten";
import { type Guest, GuestError } from "./guest";

// What it needs is taken first, since the scope or an expression may replace a global.
const SET_UP = `({ stringify, parse }, scopeJson) => {
  const { defineProperty, entries } = Object;
  const global = globalThis;
  for (const [name, value] of entries(parse(scopeJson))) {
    if (!["undefined", "NaN", "Infinity"].includes(name)) defineProperty(global, name, { value, writable: true });
  }
  return (value) => stringify({ __proto__: null, value });
}`;

/** A JSON list with `{ value }` for each expression, or `{}` where it is undefined. */
export function evaluateExpressions(guest: Guest, expressions: string[], scopeJson: string): string {
  const box = guest.call(guest.load(SET_UP), guest.json, scopeJson);
  const boxes = expressions.map((expression) => {
    try {
      return guest.vm.getString(guest.call(box, guest.evaluate(`(${expression}\n)`, "expression")));
    } catch (error) {
      if (!(error instanceof GuestError)) throw error;
      const message = `In {{ ${shorten(expression.trim(), 200)} }}: ${error.message}`;
      throw new GuestError({ ...error.thrown, message });
    }
  });
  return `[${boxes.join(",")}]`;
}
