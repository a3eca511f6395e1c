import type { Tally } from "@/lib/calls/rollups/tally";
import type { Platform } from "@/lib/platform/platform";

/** Gives a tally's latest call, or null once the log no longer has it. */
export async function sampleFinder(
  { db }: Platform,
  rows: { tally: Tally }[],
): Promise<(tally: Tally) => string | null> {
  const ids = rows.map(({ tally }) => tally.lastCall);
  const kept = await db.call.findMany({ where: { id: { in: ids } }, select: { id: true } });
  const keptIds = new Set(kept.map(({ id }) => id));
  return ({ lastCall }) => (keptIds.has(lastCall) ? lastCall : null);
}
