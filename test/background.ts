import { setTimeout as sleep } from "node:timers/promises";
import type { Platform } from "@/lib/platform/platform";

/** Covers the pauses of the quick loops. Costlier work, such as the gate's look, keeps most of its rest. */
const AHEAD_MS = 1_000;
/** A round may be waiting for something that the test holds back. */
const ROUND_PATIENCE_MS = 1_000;

const platforms = new Set<() => Platform>();

/** Returns the function that ends the tracking. */
export function trackBackground(currentPlatform: () => Platform) {
  platforms.add(currentPlatform);
  return () => void platforms.delete(currentPlatform);
}

/** Runs one round of the pending background work of each test server in this process. */
export async function runPendingWork() {
  const rounds = [...platforms].flatMap((current) => {
    const { changes, background } = current();
    return [changes.sync(), background.runAhead(AHEAD_MS)];
  });
  await Promise.race([Promise.allSettled(rounds), sleep(ROUND_PATIENCE_MS)]);
}
