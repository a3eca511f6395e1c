import type { Native } from "./bridge";

export function consoleGlobal(native: Native): Record<string, unknown> {
  let hasRoom = true;

  function spellOut(_key: string, value: unknown): unknown {
    if (value instanceof Map || value instanceof Set) return [...value];
    return typeof value === "bigint" || value instanceof Error || value instanceof RegExp
      ? String(value)
      : value;
  }

  function show(value: unknown): string {
    if (typeof value !== "object" || value instanceof Error || value instanceof Number) return String(value);
    try {
      return JSON.stringify(value, spellOut);
    } catch {
      return "[an object that cannot be shown as JSON]";
    }
  }

  function log(...values: unknown[]): void {
    if (hasRoom) hasRoom = native("log", values.map(show).join(" "));
  }

  return { console: { log, info: log, warn: log, error: log, debug: log } };
}
