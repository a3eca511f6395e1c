import type { Change } from "@/lib/access/commit-change";
import { requireSkill, requireVersion } from "@/lib/skills/find-skill";
import { moveChannel } from "@/lib/skills/move-channel";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import type { Weighing } from "./evidence/weigh-pairs";
import { promoteEvidence, rejectEvidence } from "./gate/betting-test";

export type Ending = { skill: string; row: RolloutRow; evidence: Weighing; reason: string };

function auditEnding(change: Change, what: string, { skill, row, evidence, reason }: Ending): void {
  const { counts, latency, groups, noise } = evidence;
  change.audit({
    action: `rollout.${what}`,
    subject: skill,
    after: {
      reason,
      old_version: row.baseVersion || null,
      new_version: row.version,
      ...counts,
      margin: row.margin,
      promote_evidence: promoteEvidence(counts, row.margin),
      reject_evidence: rejectEvidence(counts),
      latency,
      differences: groups.slice(0, 50),
      noise: noise.slice(0, 50),
      accepted: row.accepted,
    },
  });
}

/** Moving the channel ends the rollout. This adds why. */
async function makeStable(
  change: Change,
  { skill: name, row, reason }: Ending,
  version: string,
): Promise<void> {
  const skill = await requireSkill(change.tx, name);
  await moveChannel(change, skill, "stable", await requireVersion(change.tx, skill, { version }));
  await change.tx.rollout.update({ where: { id: row.id }, data: { reason } });
}

export async function promote(change: Change, ending: Ending, passedGate: boolean): Promise<void> {
  const { row, evidence } = ending;
  auditEnding(change, "promoted", ending);
  await makeStable(change, ending, row.version);
  // Whoever promotes by hand has had these differences in front of them.
  const seen = passedGate ? [] : evidence.groups.flatMap(({ key, status }) => (status === "open" ? key : []));
  await change.tx.rollout.update({
    where: { id: row.id },
    data: { passedGate, accepted: [...row.accepted, ...seen] },
  });
}

export async function rollBack(change: Change, ending: Ending): Promise<void> {
  auditEnding(change, "rolled_back", ending);
  await makeStable(change, ending, ending.row.baseVersion);
}

/** The version leaves staging. It becomes the draft again, unless there is a newer one. */
export async function reject(change: Change, ending: Ending): Promise<void> {
  const { tx, at, revision } = change;
  auditEnding(change, "rejected", ending);
  const { id, draftId, stagingId } = await requireSkill(tx, ending.skill);
  await tx.skill.update({
    where: { id },
    data: { stagingId: null, draftId: draftId ?? stagingId, revision, updatedAt: at },
  });
  await tx.rollout.update({
    where: { id: ending.row.id },
    data: { state: "rejected", reason: ending.reason, endedAt: at, verdictAt: at },
  });
}
