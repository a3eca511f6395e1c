import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { SamplingBudget } from "./sampling-budget";

beforeEach(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => vi.useRealTimers());

const shadowed = (budget, id, isBusy) =>
  Array.from({ length: 3_000 }).filter(() => budget.shadows({ row: { id, share: 1 } }, isBusy)).length;

test("a busy replica sheds a rollout's samples sooner, and at no cost to another rollout", () => {
  const budget = new SamplingBudget();
  expect(shadowed(budget, "a", true)).toBe(500);
  expect(shadowed(budget, "b", true)).toBe(500);
  expect(shadowed(budget, "a", false)).toBe(1_500);
  vi.advanceTimersByTime(10_000);
  expect(shadowed(budget, "a", true)).toBe(10);
});

const keys = (count) => Array.from({ length: count }, (_, at) => `key_${at}`);
const beyondShare = (budget, id) => budget.shadows({ row: { id, share: null } }, false);

test.each([
  ["replay, for one skill", (budget) => budget.keepsForReplay("a"), 500, 1],
  ["replay, in all", (budget, key) => budget.keepsForReplay(key), 2_000, 300],
  ["shadowing beyond the default share", (budget) => beyondShare(budget, "a"), 500, 6],
  ["pairs, for one rollout", (budget) => budget.pairs("a"), 2_000, 60],
  ["pairs, in all", (budget, key) => budget.pairs(key), 5_000, 180],
])("%s has a burst, and then a rate", (_name, take, burst, perMinute) => {
  const random = vi.spyOn(Math, "random").mockReturnValue(0.99);
  onTestFinished(() => random.mockRestore());
  const budget = new SamplingBudget();
  const taken = () => keys(6_000).filter((key) => take(budget, key)).length;
  expect(taken()).toBe(burst);
  vi.advanceTimersByTime(60_001);
  expect(taken()).toBe(perMinute);
});
