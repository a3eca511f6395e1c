import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { splitAtHours } from "./counts/split-at-hours";
import { isZombie } from "./zombies/zombie-rule";

const now = new Date("2026-03-10T12:20:00Z");
const ago = (days) => new Date(now.getTime() - days * DAY_MS);

test.each([
  ["never called", {}, true],
  ["last called exactly a week ago", { lastCalledAt: ago(7) }, true],
  ["called this week", { lastCalledAt: ago(6.9) }, false],
  ["published this week", { publishedSince: ago(6.9) }, false],
  ["not published", { publishedSince: undefined }, false],
  ["used by another skill", { calledByOthers: true }, false],
])("the zombie rule: %s", (_case, signs, expected) => {
  const quiet = { publishedSince: ago(30), lastCalledAt: undefined, calledByOthers: false };
  expect(isZombie({ ...quiet, ...signs }, now, 7)).toBe(expected);
});

test("whole hours and edges hold each moment of a range once, and no other", () => {
  const moment = fc.integer({ min: 0, max: 16 }).map((quarters) => new Date((quarters * HOUR_MS) / 4));
  const end = fc.option(moment, { nil: undefined });
  const holds = ({ from, to }, at) => (!from || from <= at) && (!to || at < to);
  fc.assert(
    fc.property(end, end, moment, (from, to, at) => {
      fc.pre(!from || !to || from <= to);
      const { wholeHours, edges } = splitAtHours({ from, to });
      const parts = wholeHours ? [wholeHours, ...edges] : edges;
      expect(parts.filter((part) => holds(part, at))).toHaveLength(holds({ from, to }, at) ? 1 : 0);
      expect([wholeHours?.from, wholeHours?.to].map((time) => (time?.getTime() ?? 0) % HOUR_MS)).toEqual([
        0, 0,
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
