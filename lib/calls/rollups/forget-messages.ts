import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";
import { BLOCK_HOURS } from "./blocks";
import { withRollupsLocked } from "./change-rollups";
import { copyRollups } from "./copy-rollups";

/** A block is built up to 8 days after it starts, and a call may end weeks after it began. */
const LOOK_BACK_MS = 45 * DAY_MS;

const WORDED = `topic = 'cause' AND hours IN (${BLOCK_HOURS}) AND start >= $1 AND start < $2 AND key NOT LIKE '%,""]'`;

/** An error's message may quote a payload, so it goes when payloads do. Its count stays, under its kind and step. */
export function forgetMessages({ pool }: Platform, before: Date): Promise<void> {
  return withRollupsLocked(pool, async (tx) => {
    const { rows } = await tx.query<{ until: Date | null }>(
      "SELECT wordless_until AS until FROM tally_state",
    );
    const values = [
      new Date(Math.min(rows[0]?.until?.getTime() ?? 0, before.getTime()) - LOOK_BACK_MS),
      before,
    ];
    await copyRollups(tx, { where: WORDED, values }, (source) => {
      const [kind, step] = JSON.parse(source.key) as unknown[];
      return [[{ ...source, key: JSON.stringify([kind, step, ""]) }, 1]];
    });
    await tx.query(`DELETE FROM tallies WHERE ${WORDED}`, values);
    await tx.query("UPDATE tally_state SET wordless_until = $1", [before]);
  });
}
