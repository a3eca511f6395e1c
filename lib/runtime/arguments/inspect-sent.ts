import { isLongNumber } from "@/lib/platform/long-number";
import { isRepeatedKey, isWrittenNumber } from "./sent";

export const MAX_NESTING = 64;

export type Inspection = {
  tooDeep: boolean;
  /** It holds something that JSON cannot, such as undefined or a Date. */
  foreign: boolean;
  wrapped: boolean;
  repeatedKeys: string[];
};

/** One walk that finds whatever keeps a value from being used as it stands. */
export function inspectSent(sent: unknown): Inspection {
  const found: Inspection = {
    tooDeep: false,
    foreign: false,
    wrapped: false,
    repeatedKeys: [],
  };
  visit(sent, [], found);
  return found;
}

function visit(value: unknown, path: (string | number)[], found: Inspection): void {
  if (typeof value === "string" || typeof value === "boolean" || value === null || found.tooDeep) return;
  if (isLongNumber(value)) return;
  if (typeof value !== "object") {
    found.foreign ||= !Number.isFinite(value);
  } else if (isWrittenNumber(value)) {
    found.wrapped = true;
  } else if (isRepeatedKey(value)) {
    found.wrapped = true;
    found.repeatedKeys.push(path.join("."));
  } else if (path.length >= MAX_NESTING) {
    found.tooDeep = true;
  } else {
    const parts = value as Record<string | number, unknown>;
    found.foreign ||= typeof parts.toJSON === "function";
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      path.push(key);
      visit(parts[key], path, found);
      path.pop();
    }
  }
}
