import { tmpdir } from "node:os";
import { expect, onTestFinished, test, vi } from "vitest";
import { createLogger } from "@/lib/platform/logger";
import { watchEmbedded } from "./watch-embedded";

test("a silent database counts as away, and is in the end restarted, but a busy one never is", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let signs = 0;
  const embedded = { isUp: () => true, cannotWrite: () => false, signsOfLife: () => signs, restart: vi.fn() };
  const watch = watchEmbedded(embedded, tmpdir(), createLogger("silent"));
  for (; signs < 100; signs++) vi.advanceTimersByTime(2_000);
  expect(watch.isAway()).toBe(false);
  vi.advanceTimersByTime(16_000);
  expect([watch.isAway(), embedded.restart.mock.calls.length]).toEqual([true, 0]);
  vi.advanceTimersByTime(120_000);
  expect(embedded.restart).toHaveBeenCalledOnce();
});
