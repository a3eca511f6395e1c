import type { Platform } from "@/lib/platform/platform";
import { HOUR_MS } from "@/lib/platform/time-range";
import { BLOCK_HOURS, blockStart } from "./blocks";
import { withRollupsLocked } from "./change-rollups";
import { copyRollups } from "./copy-rollups";
import { TOPICS } from "./rollup";
import { timeOfHour } from "./stored-rollup";

/** Sums the longer blocks that have ended. Until then a call is added to its hour alone, which keeps counting cheap. */
export function buildBlocks({ pool, now }: Platform): Promise<void> {
  const hour = Math.floor(now().getTime() / HOUR_MS);
  return withRollupsLocked(pool, async (tx, builtUntil) => {
    if (hour <= builtUntil) return;
    let shorter = 1;
    for (const hours of BLOCK_HOURS.slice(1)) {
      const [from, to] = [blockStart(builtUntil, hours), blockStart(hour, hours)];
      const where = `topic = ANY($4) AND hours = $1 AND start >= ${timeOfHour("$2::int")} AND start < ${timeOfHour("$3::int")}`;
      if (from < to) {
        await copyRollups(tx, { where, values: [shorter, from, to, TOPICS] }, (source) => [
          [{ ...source, hours, start: blockStart(source.start, hours) }, 1],
        ]);
      }
      shorter = hours;
    }
    await tx.query(`UPDATE tally_state SET built_until = ${timeOfHour("$1::int")}`, [hour]);
  });
}
