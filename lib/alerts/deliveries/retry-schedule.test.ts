import { expect, test } from "vitest";
import { GIVE_UP_MS, MAX_ATTEMPTS, pauseAfter } from "./retry-schedule";

const FAILED = { delivered: false, note: "" };

test("pauses grow, end, and fit before a delivery is given up", () => {
  const pauses = Array.from({ length: MAX_ATTEMPTS - 1 }, (_, index) => pauseAfter(index + 1, FAILED));
  expect(pauses).toEqual([...new Set(pauses)].sort((a, b) => a - b));
  expect(pauses.reduce((sum, pause) => sum + pause)).toBeLessThan(GIVE_UP_MS);
  expect(pauseAfter(MAX_ATTEMPTS, FAILED)).toBeUndefined();
});

test("a receiver may ask for a longer pause, up to half an hour, or for no more attempts", () => {
  expect([-5, 90_000, 1e12].map((waitMs) => pauseAfter(1, { ...FAILED, waitMs }))).toEqual([
    10_000, 90_000, 1_800_000,
  ]);
  expect(pauseAfter(1, { ...FAILED, isFinal: true })).toBeUndefined();
});
