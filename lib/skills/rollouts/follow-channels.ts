import { v7 as uuid } from "uuid";
import type { Change } from "@/lib/access/commit-change";
import { changesOnlyWording } from "@/lib/skills/field-classes";
import { channelsOf, type SkillRow, withChannels } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { applyEvent } from "./apply-event";
import type { ChannelsMoved } from "./events";
import { underWay } from "./rollout";

/** Knows the versions that the machine may ask about: those in a channel, under watch, or rolled back. */
async function compareBehaviours(
  { tx, at }: Change,
  skill: SkillRow,
): Promise<ChannelsMoved["behavesAlike"]> {
  const past = await tx.rollout.findMany({
    where: {
      skillId: skill.id,
      OR: [{ watchUntil: { gt: at } }, { state: "rolled_back" }, { wasRolledBack: true }],
    },
  });
  const { stable, staging } = channelsOf(skill);
  const wanted = [stable ?? "", staging ?? "", ...past.flatMap((row) => [row.version, row.baseVersion])];
  const rows =
    past.length > 0
      ? await tx.skillVersion.findMany({ where: { skillId: skill.id, version: { in: wanted } } })
      : [];
  const definitions = new Map(rows.map((row) => [row.version, storedDefinition(row)]));
  return (one, other) => {
    const [first, second] = [definitions.get(one), definitions.get(other)];
    return first && second ? changesOnlyWording(first, second) : one === other;
  };
}

/** Starts and ends rollouts so that they match the channels of these skills, whatever moved those. */
export async function followChannels(change: Change, skillIds: string[]): Promise<void> {
  const { tx, at } = change;
  const skills = await tx.skill.findMany({
    where: { id: { in: skillIds }, OR: [{ stagingId: { not: null } }, { rollouts: { some: underWay(at) } }] },
    include: { ...withChannels, owningTeam: true },
  });
  for (const skill of skills) {
    const { stable, staging } = channelsOf(skill);
    await applyEvent(change, skill, {
      type: "channels_moved",
      stable,
      staging,
      isArchived: skill.state === "archived",
      isReviewed: skill.owningTeam.requiresReview,
      behavesAlike: await compareBehaviours(change, skill),
      newId: uuid(),
    });
  }
}
