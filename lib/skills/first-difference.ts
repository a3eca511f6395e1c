import { isJsonObject, type Json } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";

function show(value: Json | undefined): string {
  return value === undefined ? "nothing" : shorten(JSON.stringify(value), 120);
}

/** Where `actual` departs from `expected`. Objects may have more fields than expected; lists must be as long. */
export function firstDifference(expected: Json, actual: Json | undefined, path = ""): string | undefined {
  const bothLists = Array.isArray(expected) && Array.isArray(actual);
  if (bothLists && expected.length !== actual.length) {
    return inWords("test.other_length", { path, expected: expected.length, actual: actual.length });
  }
  if (!bothLists && !(isJsonObject(expected) && isJsonObject(actual))) {
    return expected === actual
      ? undefined
      : inWords("test.other_value", { path, expected: show(expected), actual: show(actual) });
  }
  for (const [key, item] of Object.entries(expected)) {
    const difference = firstDifference(
      item,
      (actual as Record<string, Json>)[key],
      path ? `${path}.${key}` : key,
    );
    if (difference) return difference;
  }
  return undefined;
}
