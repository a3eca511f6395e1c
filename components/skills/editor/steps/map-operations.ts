import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import type { Operation, Step } from "@/lib/skills/document";

/** The fallback as an operation. It need not be valid yet, as it must for a run. */
export function draftFallback({ fallback }: Step): Operation | undefined {
  if (!isJsonObject(fallback) || typeof fallback.action !== "string") return undefined;
  return {
    ...fallback,
    action: fallback.action,
    params: isJsonObject(fallback.params) ? fallback.params : {},
  };
}

/** Changes the params of a step, and of its fallback where that is an action. */
export function mapOperations(step: Step, change: (operation: Operation) => JsonObject): Step {
  const fallback = draftFallback(step);
  const changed = { ...step, params: change(step) };
  if (!fallback || Object.keys(fallback.params).length === 0) return changed;
  return { ...changed, fallback: { ...fallback, params: change(fallback) } };
}

/** A document holds no `undefined`, so that it compares equal to what was saved. */
export function patched<Whole extends object>(whole: Whole, fields: Partial<Whole>): Whole {
  return Object.fromEntries(
    Object.entries({ ...whole, ...fields }).filter(([, value]) => value !== undefined),
  ) as Whole;
}
