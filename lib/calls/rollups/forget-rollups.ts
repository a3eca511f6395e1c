import type { Platform } from "@/lib/platform/platform";
import { withRollupsLocked } from "./change-rollups";
import { copyRollups } from "./copy-rollups";
import { countCalls } from "./count-calls";
import { EVERY_AGENT } from "./rollup";

const FORGET = `
WITH gone AS (DELETE FROM tallies WHERE agent = ANY($1) RETURNING topic, subject)
SELECT DISTINCT subject FROM gone WHERE topic = 'skill'`;

const RESET_LAST_CALLS = `
UPDATE tallied_skills SET last_call = coalesce((SELECT max(last_call COLLATE "C") FROM tallies
  WHERE topic = 'skill' AND subject = name AND agent <> '${EVERY_AGENT}'), '')
WHERE name = ANY($1)`;

/** Takes all that these agents' calls added out of the rollups. */
export async function forgetRollups(platform: Platform, { agents }: { agents: string[] }): Promise<void> {
  await countCalls(platform);
  await withRollupsLocked(platform.pool, async (tx) => {
    await copyRollups(tx, { where: "agent = ANY($1)", values: [agents] }, (source) => [
      [{ ...source, agent: EVERY_AGENT }, -1],
    ]);
    const { rows } = await tx.query<{ subject: string }>(FORGET, [agents]);
    await tx.query(RESET_LAST_CALLS, [rows.map(({ subject }) => subject)]);
    await tx.query("DELETE FROM tallied_skills WHERE last_call = ''");
  });
}
