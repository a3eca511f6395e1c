import { Failure } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import { isJsonContainer } from "@/lib/platform/json";

export const MAX_VALUE_DEPTH = 400;
export const MAX_CARRIED_CHARACTERS = 100_000_000;

export function nestsTooDeep(): Failure {
  return new Failure("limit", "step.value_too_deep", { max: MAX_VALUE_DEPTH });
}

/**
 * About the length of `value` as JSON, counted no further than `limit`. Steps share values by reference,
 * so one that is small in memory can be too large to write out.
 */
export function sizeUpTo(limit: number, value: Json | undefined, depth = 0): number {
  if (!isJsonContainer(value)) return String(value).length + 3;
  if (depth >= MAX_VALUE_DEPTH) throw nestsTooDeep();
  let size = Array.isArray(value) ? 3 : 3 + Object.keys(value).join("").length;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    size += sizeUpTo(limit - size, item, depth + 1);
    if (size > limit) break;
  }
  return size;
}

/** The trace holds every value until the call ends, so the call as a whole has a limit. */
export function carry(frame: { carried: number }, size: number): void {
  frame.carried += size;
  if (frame.carried <= MAX_CARRIED_CHARACTERS) return;
  throw new Failure("limit", "step.values_too_large", { max: MAX_CARRIED_CHARACTERS / 1e6 });
}
