import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { chartRangeSchema, MAX_RANGE_DAYS, resolveChartRange } from "./chart-range";
import { RANGES, timeSlots } from "./time-slots";

const now = new Date("2026-03-10T12:20:00Z");
const zone = fc.constantFrom("UTC", "Asia/Kolkata", "America/Santiago", "Australia/Lord_Howe");
const resolve = (input, at = now) => resolveChartRange(chartRangeSchema.parse(input), at);
const starts = (slots) => slots.map(({ from }) => from.toISOString());
const lengthOf = ({ from, to }) => to - from;

function expectTiling({ whole, slots, previous, previousSlots }) {
  for (const [span, parts] of [
    [whole, slots],
    [previous, previousSlots],
  ]) {
    expect([...parts.map(({ from }) => from), span.to]).toEqual([span.from, ...parts.map(({ to }) => to)]);
    expect(parts.every((part) => lengthOf(part) > 0 && part.from % HOUR_MS === 0)).toBe(true);
  }
  expect(previousSlots.map(lengthOf)).toEqual(slots.map(lengthOf));
  expect(previous.to <= whole.from).toBe(true);
}

test("a preset's bars join up and end with the current hour, in any zone", () => {
  const time = fc.date({ min: new Date(now.getTime() - 365 * DAY_MS), max: now, noInvalidDate: true });
  fc.assert(
    fc.property(fc.constantFrom(...RANGES), time, zone, (range, at, time_zone) => {
      const resolved = resolve({ range, time_zone }, at);
      expectTiling(resolved);
      expect(resolved.whole.to.getTime()).toBe(at.getTime() - (at.getTime() % HOUR_MS) + HOUR_MS);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("any range of whole hours is covered exactly, by a readable number of bars", () => {
  const length = fc.oneof(fc.integer({ min: 1, max: 400 }), fc.integer({ min: 1, max: MAX_RANGE_DAYS * 24 }));
  fc.assert(
    fc.property(fc.nat(9_000), length, zone, (offset, hours, time_zone) => {
      const from = new Date(Date.parse("2025-01-01") + offset * HOUR_MS);
      const to = new Date(from.getTime() + hours * HOUR_MS);
      const resolved = resolve({ from: from.toISOString(), to: to.toISOString(), time_zone });
      expectTiling(resolved);
      expect([resolved.whole, resolved.previous.to]).toEqual([{ from, to }, from]);
      expect(resolved.slots.length).toBeLessThan(96);
      expect(resolved.slots.length).toBeGreaterThanOrEqual(Math.min(hours, 13));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("days start at local midnight, across a change of clocks", () => {
  expect(starts(timeSlots("30d", now, "America/New_York")).slice(-3)).toEqual([
    "2026-03-08T05:00:00.000Z",
    "2026-03-09T04:00:00.000Z",
    "2026-03-10T04:00:00.000Z",
  ]);
});

test("weeks start on Monday, which in India is at 00:30", () => {
  const { slots } = resolve({ from: "2025-10-01", time_zone: "Asia/Kolkata" });
  expect(starts(slots).slice(0, 2)).toEqual(["2025-10-01T00:00:00.000Z", "2025-10-05T19:00:00.000Z"]);
});

test("a week is set against the same hours of the week before", () => {
  const { whole, previous } = resolve({ range: "7d" });
  expect(lengthOf(whole)).toBeLessThan(7 * DAY_MS);
  expect(lengthOf({ from: previous.from, to: whole.from })).toBe(7 * DAY_MS);
});

test.each([
  [{ from: "2026-03-01T09:30:00Z" }, /from: .*such as 2026-03-01T09:00:00.000Z/],
  [{ from: "2026-03-01", to: "2026-03-02T00:00:00+05:30" }, /to: .*by the hour of UTC/],
  [{ from: "2026-03-01", to: "2026-03-01" }, /must end after it starts/],
  [{ from: "2025-01-01" }, /at most 366 days/],
  [{ from: "0001-01-01", to: "0001-01-02" }, /1970 or later/],
  [{ to: "2026-03-01" }, /a start as well/],
])("%j is refused", (input, message) => {
  expect(() => resolve(input)).toThrow(message);
});
