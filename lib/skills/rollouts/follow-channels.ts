import type { Change } from "@/lib/access/commit-change";
import type { Prisma } from "@/lib/platform/database/db";
import { channelsOf, type SkillRow, withChannels } from "@/lib/skills/find-skill";
import { ROLLBACK_CONCERN, type RolloutRow, underWay, WATCH_MS } from "./rollout";

/** What becomes of a rollout under way, now that the channels stand like this. Undefined when it goes on. */
function endingOf(
  { baseVersion, version, endedAt }: RolloutRow,
  skill: SkillRow,
  { at, actor }: Change,
): Prisma.RolloutUpdateInput | undefined {
  const { stable, staging } = channelsOf(skill);
  if (endedAt) {
    if (stable === version) return undefined;
    if (stable !== baseVersion) return { watchUntil: null };
    const reason = `Rolled back by ${actor.name}.`;
    return {
      state: "rolled_back",
      reason,
      endedAt: at,
      verdictAt: at,
      watchUntil: null,
      wasRolledBack: true,
    };
  }
  if (stable === version) {
    const watchUntil = baseVersion ? new Date(at.getTime() + WATCH_MS) : null;
    return {
      state: "promoted",
      reason: `Promoted by ${actor.name}.`,
      endedAt: at,
      verdictAt: at,
      watchUntil,
      passedGate: false,
    };
  }
  if (staging === version && (stable ?? "") === baseVersion) return undefined;
  const reason = staging === version ? `${stable} became stable meanwhile.` : "It left staging.";
  return { state: "rejected", reason, endedAt: at, verdictAt: null };
}

type Terms = Pick<RolloutRow, "mode" | "share" | "minHours" | "margin" | "auto">;

function termsOf({ mode, share, minHours, margin, auto }: RolloutRow): Terms {
  return { mode, share, minHours, margin, auto };
}

/** Staging a pair of versions again restarts its clock, and keeps its counts and settings. */
async function openRollout(
  { tx, at }: Change,
  skill: SkillRow,
  version: string,
  terms?: Terms,
): Promise<void> {
  const pair = { skillId: skill.id, baseVersion: skill.stable?.version ?? "", version };
  const earlier = await tx.rollout.findUnique({ where: { skillId_baseVersion_version: pair } });
  await tx.rollout.upsert({
    where: { skillId_baseVersion_version: pair },
    create: { ...pair, ...terms, startedAt: at },
    update: {
      ...terms,
      // Each rollback has to be accepted anew.
      accepted: earlier?.accepted.filter((key) => key !== ROLLBACK_CONCERN),
      state: "collecting",
      reason: "",
      startedAt: at,
      endedAt: null,
      watchUntil: null,
      routing: null,
    },
  });
}

/** Starts and ends rollouts so that they match the channels of these skills, whatever moved those. */
export async function followChannels(change: Change, skillIds: string[]): Promise<void> {
  const { tx, at } = change;
  const skills = await tx.skill.findMany({
    where: { id: { in: skillIds }, OR: [{ stagingId: { not: null } }, { rollouts: { some: underWay(at) } }] },
    include: { ...withChannels, rollouts: { where: underWay(at) } },
  });
  for (const skill of skills) {
    let isOpen = false;
    for (const rollout of skill.rollouts) {
      const ending = endingOf(rollout, skill, change);
      isOpen ||= !ending && !rollout.endedAt;
      if (ending) await tx.rollout.update({ where: { id: rollout.id }, data: ending });
      // The watch after a promotion starts with fresh counts.
      if (ending?.state === "promoted") {
        await tx.rolloutPair.deleteMany({ where: { rolloutId: rollout.id, phase: "watch" } });
      }
    }
    if (!isOpen && skill.staging && skill.stagingId !== skill.stableId) {
      const { version } = skill.staging;
      // When stable changes under a staged version, what was set for it still holds.
      const interrupted = skill.rollouts.find((rollout) => !rollout.endedAt && rollout.version === version);
      await openRollout(change, skill, version, interrupted && termsOf(interrupted));
    }
  }
}
