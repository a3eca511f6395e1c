import { repeat } from "@/lib/platform/repeat";
import type { RoutingServices } from "@/lib/routing/services";
import { deleteOldPayloads } from "./delete-old-payloads";
import { RETENTION_DAYS } from "./retention-days";

const SWEEP_MS = 600_000;
const WATCH_MS = 1_000;

/** Sweeps at start, every ten minutes, and when the setting changes. Returns the function that stops it. */
export function startRetention(services: RoutingServices): () => Promise<void> {
  let last: { days: number; at: number } | undefined;
  return repeat(services.log, "Deleting old payloads", async (stopping) => {
    const days = services.settings.get(RETENTION_DAYS);
    if (last?.days === days && performance.now() - last.at < SWEEP_MS) return WATCH_MS;
    const deleted = await deleteOldPayloads(services, stopping);
    if (Object.keys(deleted).length > 0) services.log.info({ deleted, days }, "Deleted old payloads");
    last = { days, at: performance.now() };
    return WATCH_MS;
  });
}
