import type { Change } from "@/lib/access/commit-change";
import { Refusal } from "@/lib/platform/refusal";
import { requireSkill, requireVersion, type VersionRow } from "@/lib/skills/find-skill";
import { outdatedStagings } from "@/lib/skills/lineage/outdated-stagings";
import { readHistory } from "@/lib/skills/lineage/read-history";
import { recordVerdict } from "@/lib/skills/lineage/settle";
import { moveChannel, moveChannels } from "@/lib/skills/move-channel";
import { applyEvent } from "@/lib/skills/rollouts/apply-event";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { nothingToUndo } from "@/lib/skills/rollouts/transition";
import { storeVersions } from "@/lib/skills/store-version";
import type { Weighing } from "./evidence/weigh-pairs";
import { promoteEvidence, rejectEvidence } from "./gate/betting-test";
import { rollbackTarget } from "./rollback-target";

export type Ending = { skill: string; row: RolloutRow; evidence: Weighing; reason: string };

function auditEnding(change: Change, what: string, { skill, row, evidence, reason }: Ending): void {
  const { counts, latency, groups, noise } = evidence;
  change.audit({
    action: `rollout.${what}`,
    subject: skill,
    after: {
      rollout_id: row.id,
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

/** `accepts` are the open differences that a person had in front of them. */
export async function promote(
  change: Change,
  ending: Ending,
  how: { passedGate: boolean; accepts: string[] },
): Promise<void> {
  const { row, reason } = ending;
  const skill = await requireSkill(change.tx, ending.skill);
  const outdated = (await outdatedStagings(change.tx, [skill.id])).get(skill.id);
  if (outdated) throw new Refusal(409, "rollout.outdated", { outdated });
  await applyEvent(change, skill, { type: "promoted", id: row.id, reason, ...how });
  auditEnding(change, "promoted", ending);
  await moveChannel(
    change,
    skill,
    "stable",
    await requireVersion(change.tx, skill, { version: row.version }),
  );
}

/** The old behaviour comes back, and wording that was published since the promotion stays. */
export async function rollBack(change: Change, ending: Ending): Promise<void> {
  const { row, reason } = ending;
  const skill = await requireSkill(change.tx, ending.skill);
  const definition = await rollbackTarget(change.tx, skill, row);
  if (!definition) throw nothingToUndo(row);
  await applyEvent(change, skill, { type: "rolled_back", id: row.id, reason });
  auditEnding(change, "rolled_back", ending);
  const source = change.actor.kind === "user" ? "console" : "api";
  const [target] =
    skill.stable?.version === row.version
      ? [await requireVersion(change.tx, skill, { version: row.baseVersion })]
      : await storeVersions(change, [{ history: await readHistory(change.tx, skill), definition, source }]);
  for (const version of new Set([row.version, skill.stable?.version ?? row.version]))
    await recordVerdict(change, { skillId: skill.id, version }, "rolled_back");
  await moveChannels(change, [{ skill, channel: "stable", target: target as VersionRow, isRollback: true }]);
}

/** The version leaves staging, and stays under Versions. */
export async function reject(change: Change, ending: Ending): Promise<void> {
  const { skill: name, row, reason } = ending;
  await applyEvent(change, { id: row.skillId, name }, { type: "rejected", id: row.id, reason });
  await recordVerdict(change, row, "rejected");
  auditEnding(change, "rejected", ending);
}
