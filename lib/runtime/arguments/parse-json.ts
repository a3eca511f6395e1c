import { parse } from "lossless-json";
import { closingQuote } from "@/lib/platform/exact-json";
import { isLongNumber, type LongNumber, readNumber } from "@/lib/platform/long-number";
import { REPEATED_KEY, type WrittenNumber, writtenNumber } from "./sent";

// Far past what arguments may nest, and well within the stack.
const DEEPEST_INSPECTED = 500;

/**
 * `readJson`, except that two things stay as wrappers for readArguments: a number whose written form a double
 * would not keep, and a key that is given two different values.
 */
export function parseJsonKeepingNumbers(text: string): unknown {
  const value: unknown = JSON.parse(text);
  const { keys, depth, hasFragileNumber } = survey(text);
  if (depth > DEEPEST_INSPECTED || (!hasFragileNumber && keys === countKeys(value))) return value;
  return parse(text, null, { parseNumber: readWritten, onDuplicateKey: () => REPEATED_KEY });
}

function readWritten(text: string): number | LongNumber | WrittenNumber {
  const number = readNumber(text);
  return isLongNumber(number) || !isFragile(text) ? number : writtenNumber(text);
}

function isFragile(text: string): boolean {
  const number = Number(text);
  return Math.abs(number) > Number.MAX_SAFE_INTEGER || String(number) !== text;
}

/** One pass over text that is known to be valid JSON. */
function survey(text: string): { keys: number; depth: number; hasFragileNumber: boolean } {
  const found = { keys: 0, depth: 0, hasFragileNumber: false };
  let depth = 0;
  for (let at = 0; at < text.length; at += 1) {
    const character = text.charAt(at);
    if (character === '"') at = closingQuote(text, at);
    else if (character === ":") found.keys += 1;
    else if (character === "{" || character === "[") found.depth = Math.max(found.depth, ++depth);
    else if (character === "}" || character === "]") depth -= 1;
    else if (character === "-" || isDigit(character)) {
      const start = at;
      while (isDigit(text.charAt(at + 1))) at += 1;
      const digitsEnd = at;
      while (at + 1 < text.length && "0123456789.eE+-".includes(text.charAt(at + 1))) at += 1;
      const isShortCount = character !== "-" && at === digitsEnd && at - start < 15;
      found.hasFragileNumber ||= !isShortCount && isFragile(text.slice(start, at + 1));
    }
  }
  return found;
}

function isDigit(character: string): boolean {
  return character >= "0" && character <= "9";
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const parts = Array.isArray(value) ? value : Object.values(value);
  let keys = Array.isArray(value) ? 0 : parts.length;
  for (const part of parts) keys += countKeys(part);
  return keys;
}
