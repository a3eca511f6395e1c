import { setTimeout as sleep } from "node:timers/promises";
import type { Platform } from "./platform";

const GIVE_UP_AFTER_MS = 600_000;

/** Makes a failed write again in the background, until it succeeds or the server stops. It never rejects. */
export async function keepTrying(
  { pool, isDatabaseAway }: Platform,
  everyMs: number,
  write: () => Promise<unknown>,
): Promise<void> {
  for (let tries = 0; tries < GIVE_UP_AFTER_MS / everyMs; tries++) {
    await sleep(everyMs, undefined, { ref: false });
    if (pool.ending) return;
    if (!isDatabaseAway() && (await Promise.allSettled([write()]))[0].status === "fulfilled") return;
  }
}
