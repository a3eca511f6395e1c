import fc from "fast-check";
import { expect, test } from "vitest";
import { blankValues } from "./blank-values";
import { coverWithBlocks } from "./blocks";

test("blocks cover a range exactly, in a few dozen pieces, and none is unbuilt", () => {
  const hour = fc.integer({ min: 490_000, max: 492_000 });
  const check = (from, to, builtUntil) => {
    const runs = coverWithBlocks(from, to, builtUntil);
    let reached = from;
    let built = 0;
    for (const run of runs) {
      expect(run.from).toBe(reached);
      expect([run.from % run.hours, run.to % run.hours]).toEqual([0, 0]);
      if (run.hours > 1) expect(run.to).toBeLessThanOrEqual(builtUntil);
      built += Math.max(0, Math.min(run.to, builtUntil) - run.from) / run.hours;
      reached = run.to;
    }
    expect(reached).toBe(Math.max(from, to));
    expect(built).toBeLessThanOrEqual(42);
  };
  fc.assert(fc.property(hour, hour, hour, check), { seed: 3, numRuns: 500 });
});

test.each([
  ["No order 1042.", {}, "No order …."],
  [
    'The connection "shop" answered 503 Service Unavailable',
    {},
    'The connection "shop" answered 503 Service Unavailable',
  ],
  [
    "Nobody is called Ann Lee in Annex.",
    { who: { name: "Ann Lee" }, a: ["Ann"] },
    "Nobody is called … in Annex.",
  ],
  ["找不到客户张伟", { name: "张伟" }, "找不到客户…"],
  ["Write to ann.lee@example.com", {}, "Write to …"],
  ["https://shop.example/users/ann?key=abc is gone", {}, "https://shop.example… is gone"],
  ["Lost 7c9e6679-7425-40de-944b-e07fc1f90ae7 at 2026-01-31T09:00:00Z", {}, "Lost … at …"],
  ["No /cities/New%20York here\n  at main.ts", { city: "New York" }, "No /cities/… here"],
])("%j is counted without its values", (message, input, general) => {
  expect(blankValues(message, input)).toBe(general);
});

test("any message becomes short text that Postgres can store", () => {
  const text = fc.string({
    unit: fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
    size: "large",
  });
  const check = (message, input) => {
    const general = blankValues(message, input);
    expect(general.length).toBeLessThanOrEqual(160);
    expect(general.isWellFormed() && !general.includes("\0")).toBe(true);
  };
  fc.assert(fc.property(text, fc.array(text), check), { seed: 5, numRuns: 200 });
});
