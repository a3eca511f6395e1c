import type { Change } from "@/lib/access/commit-change";
import { storeSkills } from "@/lib/authoring/store-skill";
import type { Channel, SkillDefinition } from "@/lib/skills/document";
import { findSkills } from "@/lib/skills/find-skill";
import type { Unbound } from "./find-unbound";

export type BoundSave = { unbound: Unbound; bound: SkillDefinition; channel: Channel; target: string };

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
  const source = `bind:${connection}`;
  const stored = await storeSkills(
    change,
    fresh.map(({ bound, channel, unbound }) => ({
      document: bound,
      channel,
      source,
      lineage: unbound.lineage,
    })),
  );
  return new Map(stored.map(({ version }, index) => [fresh[index]?.bound.name ?? "", version]));
}
