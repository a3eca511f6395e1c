import { fieldOf } from "@/components/schema-form/json-fields";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";

/** What a test is held to. One that says nothing of its status expects an error only if it describes one. */
export function fullExpectation(expect: JsonObject): JsonObject {
  return { status: "error" in expect ? "failed" : "succeeded", ...expect };
}

/** The part of an answer that an expectation speaks of, in its order, so that a diff shows only real differences. */
export function comparedPart(expected: Json | undefined, actual: Json): Json {
  if (Array.isArray(expected) && Array.isArray(actual))
    return actual.map((item, index) => comparedPart(expected[index], item));
  if (!isJsonObject(expected) || !isJsonObject(actual)) return actual;
  return Object.fromEntries(
    Object.entries(expected).flatMap(([key, part]) => {
      const got = fieldOf(actual, key);
      return got === undefined ? [] : [[key, comparedPart(part, got)]];
    }),
  );
}

/** An expectation that this answer meets. Writes are in it only where the test already watched them. */
export function expectationFrom(answer: Json, earlier: JsonObject): JsonObject {
  const kept = ["status", "output", "error", ...("writes" in earlier ? ["writes"] : [])];
  return Object.fromEntries(Object.entries(answer ?? {}).filter(([key]) => kept.includes(key)));
}
