import { expect, test } from "vitest";
import { pauseAfter } from "./retry";

test("a pause is the longer of the step's own and the one that the service asked for", () => {
  const step = { retry: { attempts: 3, backoff_ms: 500 } };
  expect([100, 4_000, 90_000].map((asked) => pauseAfter(step, 2, 0, asked))).toEqual([1_000, 4_000, 90_000]);
});
