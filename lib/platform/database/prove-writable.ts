import { addToCounter } from "@/lib/platform/counters";
import { withDeadline } from "@/lib/platform/deadline";
import type { Platform } from "@/lib/platform/platform";
import { databaseAway } from "@/lib/platform/refusal";

const PATIENCE_MS = 5_000;
const COUNTER_MS = 60_000;
/** Anyone may ask, so a flood of questions must not become a flood of commits. */
const SHARED_FOR_MS = 100;

const probes = new WeakMap<Platform["pool"], Promise<unknown>>();

/** Commits a write, the way a call would. Refuses with 503 if that fails or takes too long. */
export async function proveWritable(platform: Platform): Promise<void> {
  const { pool } = platform;
  const probe =
    probes.get(pool) ??
    addToCounter(platform, "health", COUNTER_MS).finally(() =>
      setTimeout(() => probes.delete(pool), SHARED_FOR_MS).unref(),
    );
  probes.set(pool, probe);
  await withDeadline({ ms: PATIENCE_MS }, () => probe).catch(() => {
    throw databaseAway(platform.isDiskFull());
  });
}
