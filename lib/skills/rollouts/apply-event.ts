import type { Change } from "@/lib/access/commit-change";
import type { Effect, EventOfOne, Occasion, RolloutEvent } from "./events";
import { IN_ORDER_STAGED, type RolloutRow } from "./rollout";
import { transition } from "./transition";

type Skill = Occasion["skill"];

async function emptyStaging(
  { tx, at, revision }: Change,
  { id }: Skill,
  keepsAsDraft: boolean,
): Promise<void> {
  const { draftId, stagingId, stableId } = await tx.skill.findUniqueOrThrow({ where: { id } });
  if (!stagingId) return;
  const otherDraft = draftId === stagingId ? null : draftId;
  const kept = keepsAsDraft && stagingId !== stableId ? stagingId : null;
  await tx.skill.update({
    where: { id },
    data: { stagingId: null, draftId: otherDraft ?? kept, revision, updatedAt: at },
  });
}

async function carryOut(change: Change, skill: Skill, effect: Effect): Promise<unknown> {
  const pairs = change.tx.rolloutPair;
  switch (effect.type) {
    case "empty_staging":
      return emptyStaging(change, skill, effect.keepsAsDraft);
    case "discard_canary_pairs":
      // A canary's pairs compare no outputs, and would pass for a shadow's.
      return pairs.deleteMany({ where: { rolloutId: effect.id, shadowed: false } });
    case "discard_pairs_at_reads":
      // Those that showed nothing else may now be made in full. The others stay until they have been.
      return pairs.deleteMany({
        where: {
          rolloutId: effect.id,
          OR: effect.reads.map((read) => ({ differences: { equals: [read] } })),
        },
      });
    case "audit_superseded": {
      const { id, reason, baseVersion, version } = effect.row;
      const after = { rollout_id: id, reason, old_version: baseVersion || null, new_version: version };
      return change.audit({ action: "rollout.superseded", subject: skill.name, after });
    }
  }
}

/**
 * The only writer of the `rollouts` table. Gives the skill's rollouts as they then are.
 * `change` is one to the topic "skills", whose lock keeps two events from overlapping.
 */
export async function applyEvent(change: Change, skill: Skill, event: RolloutEvent): Promise<RolloutRow[]> {
  const { tx, at, actor } = change;
  const before = await tx.rollout.findMany({ where: { skillId: skill.id }, orderBy: IN_ORDER_STAGED });
  const { rollouts, effects } = transition(before, event, { skill, at, by: actor.name });
  for (const row of rollouts.filter((each) => !before.includes(each)))
    await tx.rollout.upsert({ where: { id: row.id }, create: row, update: row });
  for (const effect of effects) await carryOut(change, skill, effect);
  return rollouts;
}

/** Gives the rollout that the event names, as it then is. */
export async function applyToOne(change: Change, skill: Skill, event: EventOfOne): Promise<RolloutRow> {
  return (await applyEvent(change, skill, event)).find(({ id }) => id === event.id) as RolloutRow;
}
