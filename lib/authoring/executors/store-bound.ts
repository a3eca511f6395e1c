import type { Change } from "@/lib/access/commit-change";
import { type SkillSave, storeSkills } from "@/lib/authoring/store-skill";
import { CHANNELS, type Channel, type SkillDefinition } from "@/lib/skills/document";
import { findSkills } from "@/lib/skills/find-skill";
import type { Unbound } from "./find-unbound";

export type BoundSave = { unbound: Unbound; bound: SkillDefinition; channel: Channel; target: string };

/** It also passes through the lower channels that hold the version that it replaces, or that would linger there. */
function visits({ unbound, channel: goal }: BoundSave, channel: Channel): boolean {
  const isBelow = CHANNELS.indexOf(channel) < CHANNELS.indexOf(goal);
  return channel === goal || (isBelow && unbound.skill[`${channel}Id`] === unbound.versionId);
}

/** Gives each stored skill's new version, by name. A skill that has changed since it was read is left alone. */
export async function storeBound(
  change: Change,
  connection: string,
  saves: BoundSave[],
): Promise<Map<string, string>> {
  const current = await findSkills(
    change.tx,
    saves.map(({ bound }) => bound.name),
  );
  const fresh = saves.filter(({ unbound: { skill } }) => current.get(skill.key)?.revision === skill.revision);
  for (const { bound, target, channel } of fresh) {
    const after = { connection, target, effect: bound.effect, channel };
    change.audit({ action: "skill.bound", subject: bound.name, after });
  }
  const versions = new Map<string, string>();
  for (const channel of CHANNELS) {
    const due = fresh
      .filter((save) => visits(save, channel))
      .map(({ bound }): SkillSave => ({ document: bound, channel, source: `bind:${connection}` }));
    if (due.length === 0) continue;
    const stored = await storeSkills(change, due);
    for (const [index, { version }] of stored.entries())
      versions.set(due[index]?.document.name ?? "", version);
  }
  return versions;
}
