import { expect, vi } from "vitest";
import { runPendingWork } from "./background";

const PATIENCE = { timeout: 50_000, interval: 50 };

function afterPendingWork(read) {
  let isFirst = true;
  return async () => {
    if (!isFirst) await runPendingWork();
    isFirst = false;
    return read();
  };
}

/** `expect.poll` for what background work brings about. It runs that work, and does not wait for its timers. */
export const expectSoon = (read) => expect.poll(afterPendingWork(read), PATIENCE);

/** Likewise, until `check` no longer throws. */
export const eventually = (check) => vi.waitFor(afterPendingWork(check), PATIENCE);

/** Likewise, until `read` gives something truthy. */
export const until = (read) => vi.waitUntil(afterPendingWork(read), PATIENCE);
