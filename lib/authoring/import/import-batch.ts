import type { Actor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { warnOfTakenExamples } from "@/lib/authoring/routing/warn-of-taken-examples";
import { type SkillSave, storeSkills } from "@/lib/authoring/store-skill";
import type { ImportEntry } from "@/lib/formats/import/entry";
import type { RuntimeServices } from "@/lib/runtime/services";
import { CHANNELS, type Channel } from "@/lib/skills/document";
import { findSkills, skillKey } from "@/lib/skills/find-skill";
import { definitionOf } from "@/lib/skills/read-document";
import { assignVersion, digestOf } from "@/lib/skills/store-version";
import { type Placement, placeEntry } from "./place-entry";

export type ImportOptions = {
  source?: string;
  channel?: Channel;
  allowed_agents?: string[];
  dry_run?: boolean;
  checksRouting: boolean;
};

export type PlacedEntry = ImportEntry & Placement & { version: string };

/** Checks some entries against the library, and stores them in one short transaction. */
export async function importBatch(
  services: RuntimeServices,
  actor: Actor,
  entries: ImportEntry[],
  { source, channel: asked, allowed_agents, dry_run, checksRouting }: ImportOptions,
): Promise<PlacedEntry[]> {
  const skills = await findSkills(
    services.db,
    entries.map(({ document }) => document.name),
  );
  const history = await services.db.skillVersion.findMany({
    where: { skillId: { in: [...skills.values()].map(({ id }) => id) } },
    select: { skillId: true, version: true, digest: true },
  });

  const placed: PlacedEntry[] = [];
  for (const entry of entries) {
    const skill = skills.get(skillKey(entry.document.name));
    const versions = history.filter(({ skillId }) => skillId === skill?.id);
    const digest = skill && digestOf(definitionOf(entry.document));
    const version = versions.find((row) => row.digest === digest)?.version;
    const equal = version
      ? { version, channels: CHANNELS.filter((channel) => skill?.[channel]?.version === version) }
      : undefined;
    const taken = versions.map((row) => row.version);
    const placement = await placeEntry(services, actor, entry, { exists: skill !== undefined, equal }, asked);
    const misrouted =
      checksRouting && placement.channel === "stable"
        ? await warnOfTakenExamples(services, definitionOf(entry.document))
        : [];
    placed.push({
      ...entry,
      ...placement,
      warnings: [...entry.warnings, ...misrouted.map(({ message }) => message)],
      version: version ?? assignVersion(entry.document.version, taken),
    });
  }

  const toStore = placed.filter(({ channel }) => channel);
  if (dry_run || toStore.length === 0) return placed;
  const saves = toStore.map(
    ({ document, channel, origin }): SkillSave => ({
      document: { ...document, allowed_agents: allowed_agents ?? document.allowed_agents },
      channel: channel as Channel,
      source: source ?? `import:${origin}`,
    }),
  );
  const stored = await commitChange(services, actor, "skills", (change) => storeSkills(change, saves));
  // Someone may have saved a version since the history was read.
  for (const [index, entry] of toStore.entries()) entry.version = stored[index]?.version ?? entry.version;
  return placed;
}
