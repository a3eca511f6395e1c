import type { Platform } from "@/lib/platform/platform";
import { readEvidence } from "@/lib/releases/evidence/read-evidence";
import { having } from "./list-rollouts";

/** Those that wait in staging for a decision, then those whose promoted version has differences that nobody has ruled on. */
export async function rolloutsToReview({
  db,
  now,
}: Platform): Promise<{ id: string; skill: string; version: string }[]> {
  const rows = await db.rollout.findMany({
    where: { OR: [having("waiting", now()), { watchUntil: { gt: now() } }] },
    include: { skill: { select: { name: true } } },
    orderBy: [{ endedAt: { sort: "asc", nulls: "first" } }, { startedAt: "asc" }],
  });
  const waits = await Promise.all(
    rows.map(async (row) => !row.endedAt || (await readEvidence(db, row, "watch")).open.length > 0),
  );
  return rows
    .filter((_, index) => waits[index])
    .map(({ id, skill, version }) => ({ id, skill: skill.name, version }));
}
