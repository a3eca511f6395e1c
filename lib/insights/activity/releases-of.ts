import { z } from "zod";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";

const MAX_RELEASES = 200;

export const releaseSchema = z.object({
  id: z.string().describe("Its entry in the audit log."),
  at: z.string(),
  kind: z.enum(["published", "promoted", "rolled_back"]),
  version: z.string().describe("The version that became stable."),
  replaced: z.string().nullable(),
  by: z.string(),
});

export type SkillRelease = z.output<typeof releaseSchema>;

/** Each move of the stable channel, newest first. Only the audit log keeps them all. */
export async function releasesOf(
  { db }: Platform,
  skill: string,
  { from, to }: Slot,
): Promise<SkillRelease[]> {
  // An entry holds two whole documents, each of which starts with its version. A rollout's ending is audited with its move.
  const rows = await db.$queryRaw<(Omit<SkillRelease, "at"> & { at: Date })[]>`
    SELECT id, at, actor_name AS by,
      split_part(left(after, 300), '"', 4) AS version, split_part(left(before, 300), '"', 4) AS replaced,
      substring(coalesce((
        SELECT action FROM audit_events
        WHERE subject = move.subject AND at = move.at AND action IN ('rollout.promoted', 'rollout.rolled_back') LIMIT 1
      ), action) FROM '[a-z_]+$') AS kind
    FROM audit_events AS move
    WHERE subject = ${skill} AND action IN ('skill.published', 'skill.rolled_back') AND at >= ${from} AND at < ${to}
    ORDER BY at DESC, id DESC LIMIT ${MAX_RELEASES}`;
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }));
}
