import type { KeyedEvent } from "@/lib/insights/alerts/alert-event";
import { VERDICTS, type Verdict } from "@/lib/insights/alerts/alert-types";
import type { Platform } from "@/lib/platform/platform";

const SAID: Record<Verdict, string> = {
  needs_review: "cannot go on until a person reviews it.",
  ready: "has passed the gate, and waits for a person to promote it.",
  promoted: "is now stable.",
  rejected: "was rejected.",
  rolled_back: "was rolled back.",
};

/** The verdicts since `from` that still stand, and have not been dealt with. */
export async function rolloutVerdicts({ db }: Platform, from: Date): Promise<KeyedEvent[]> {
  const rows = await db.rollout.findMany({
    where: { verdictAt: { gte: from }, state: { in: [...VERDICTS] } },
    omit: { accepted: true, ignored: true },
    include: { skill: { select: { name: true } } },
    orderBy: { verdictAt: "asc" },
  });
  const events = rows.map(({ id, skill, version, baseVersion, reason, ...row }): KeyedEvent => {
    const state = row.state as Verdict;
    return {
      // Not the verdict's own time: a rollout on the edge may leave a state and come back to it.
      key: `rollout ${id} ${state} ${row.startedAt.getTime()}`,
      type: `rollout.${state}`,
      at: (row.verdictAt as Date).toISOString(),
      skill: skill.name,
      summary: `${skill.name} ${version} ${SAID[state]} ${reason}`.trim(),
      path: `/releases/${skill.name}?${new URLSearchParams({ version, id })}`,
      facts: { rollout_id: id, version, base_version: baseVersion || null, reason },
    };
  });
  if (events.length === 0) return [];
  const marks = await db.alertMark.findMany({ where: { key: { startsWith: "rollout " } } });
  const marked = new Set(marks.map(({ key }) => key));
  return events.filter(({ key }) => !marked.has(key));
}
