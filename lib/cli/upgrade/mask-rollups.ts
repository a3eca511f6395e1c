import { pathCutter } from "@/lib/calls/privacy/safe-parts";
import { withRollupsLocked } from "@/lib/calls/rollups/change-rollups";
import { copyRollups } from "@/lib/calls/rollups/copy-rollups";
import { countCalls } from "@/lib/calls/rollups/count-calls";
import type { RollupKey } from "@/lib/calls/rollups/rollup";
import { MASK } from "@/lib/platform/scrub";
import { USER_DENIED } from "./add-codes";
import type { UpgradeServices } from "./private-reach";

const WORDED = "topic IN ('cause', 'argument') AND (subject = ANY ($1) OR strpos(key, $2) > 0)";

/** Errors' messages, and the names of stray arguments, may quote a value or a user's note. Their counts stay. */
export async function maskRollups(services: UpgradeServices, skills: string[]): Promise<void> {
  const safeKey = ({ topic, subject, key }: RollupKey): string => {
    const [first = "", second, words = ""] = JSON.parse(key) as string[];
    if (words.startsWith(USER_DENIED)) return JSON.stringify([first, second, USER_DENIED]);
    if (!skills.includes(subject)) return key;
    if (topic === "cause") return JSON.stringify([first, second, words && MASK]);
    const schema = services.catalogue.find(subject)?.stable?.definition.input_schema ?? {};
    const path = pathCutter(schema)(first.replaceAll("[]", ".0"));
    return JSON.stringify([path.replaceAll(".0", "[]"), second, words]);
  };
  await countCalls(services);
  await withRollupsLocked(services.pool, async (tx) => {
    const stale: RollupKey[] = [];
    await copyRollups(tx, { where: WORDED, values: [skills, USER_DENIED] }, (source) => {
      const key = safeKey(source);
      if (key === source.key) return [];
      stale.push(source);
      return [[{ ...source, key }, 1]];
    });
    await tx.query(
      `DELETE FROM tallies WHERE (topic, subject, key) IN (
         SELECT topic, subject, key FROM json_to_recordset($1) AS stale(topic text, subject text, key text))`,
      [JSON.stringify(stale)],
    );
  });
}
