import type { Actor } from "@/lib/access/actor";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { warnOfTakenExamples } from "@/lib/authoring/routing/warn-of-taken-examples";
import { type SkillSave, storeSkills } from "@/lib/authoring/store-skill";
import type { ImportEntry } from "@/lib/formats/import/entry";
import { Refusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { skillKey } from "@/lib/skills/find-skill";
import type { Lineage } from "@/lib/skills/lineage/lineage";
import { definitionOf } from "@/lib/skills/read-document";
import { assignVersion, digestOf, storeVersions } from "@/lib/skills/store-version";
import { IMPORT_PREFIX } from "./find-conflict";
import { lineageOfConflict } from "./lineage-of-conflict";
import { type Placement, placeEntry, type Wishes } from "./place-entry";
import { readStandings, type Standing } from "./standing";

const MAX_ATTEMPTS = 4;

export type BatchOptions = Wishes & {
  source?: string;
  allowed_agents?: string[];
  checksRouting: boolean;
};

export type PlacedEntry = ImportEntry & Placement & { version: string; granted?: string[] };

/** `recorded` is the source that its version records. */
type Planned = PlacedEntry & { recorded: string; standing: Standing | undefined; lineage?: Lineage };

async function planEntry(
  services: RuntimeServices,
  actor: Actor,
  entry: ImportEntry,
  standing: Standing | undefined,
  options: BatchOptions,
): Promise<Planned> {
  const definition = definitionOf(entry.document);
  const source = options.source ?? IMPORT_PREFIX + (entry.origin ?? entry.source);
  const digest = standing && digestOf(definition);
  const equal = standing?.versions.find((row) => row.digest === digest);
  // An export always has both of these.
  const { version: written, allowed_agents } = entry.document;
  const base = allowed_agents && standing?.versions.find((row) => row.version === written);
  const placement = await placeEntry(
    services,
    actor,
    entry,
    { definition, source, equal, base, standing },
    options,
  );
  const warnings = [...entry.warnings];
  if (options.checksRouting && placement.channel === "stable")
    warnings.push(...(await warnOfTakenExamples(services, definition)).map(({ message }) => message));
  if (standing && standing.skill.state !== "active")
    warnings.push(`"${definition.name}" is ${standing.skill.state}, and stays so.`);
  const taken = standing?.versions.map((row) => row.version) ?? [];
  const version = equal?.version ?? assignVersion(entry.document.version, taken);
  const granted = standing ? undefined : (options.allowed_agents ?? allowed_agents ?? []);
  const isHeld = placement.outcome === "conflict" && (placement.channel ?? "draft") === "draft";
  const lineage = standing && isHeld ? lineageOfConflict(standing, { source, base }) : undefined;
  return { ...entry, ...placement, warnings, version, granted, standing, lineage, recorded: source };
}

/** False when someone has changed one of the skills since the plan was made. */
async function storePlan(change: Change, plan: Planned[], agents: string[] | undefined): Promise<boolean> {
  const now = await readStandings(
    change.tx,
    plan.map(({ document }) => document.name),
  );
  const isStale = plan.some(({ document, standing }) => {
    const present = now.get(skillKey(document.name));
    return (
      present?.skill.revision !== standing?.skill.revision ||
      present?.versions.length !== standing?.versions.length
    );
  });
  if (isStale) return false;

  await storeSkills(
    change,
    plan.flatMap(({ document, channel, lineage, recorded: source }): SkillSave[] =>
      channel
        ? [
            {
              document: { ...document, allowed_agents: agents ?? document.allowed_agents },
              channel,
              source,
              lineage,
            },
          ]
        : [],
    ),
  );
  const setAside = plan.flatMap(({ document, channel, standing, version, lineage, recorded: source }) =>
    channel || !standing
      ? []
      : { history: standing, definition: definitionOf(document), version, source, lineage },
  );
  if (setAside.length > 0) await storeVersions(change, setAside);
  for (const { definition, version, source } of setAside)
    change.audit({ action: "skill.version_imported", subject: definition.name, after: { version, source } });
  return true;
}

/** Checks some entries against the library, and stores them in one short transaction. */
export async function importBatch(
  services: RuntimeServices,
  actor: Actor,
  entries: ImportEntry[],
  options: BatchOptions,
): Promise<PlacedEntry[]> {
  const names = entries.map(({ document }) => document.name);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const standings = await readStandings(services.db, names);
    const plan: Planned[] = [];
    for (const entry of entries)
      plan.push(
        await planEntry(services, actor, entry, standings.get(skillKey(entry.document.name)), options),
      );
    const due = plan.filter(({ outcome }) => outcome !== "unchanged");
    if (options.dry_run || due.length === 0) return plan;
    if (
      await commitChange(services, actor, "skills", (change) =>
        storePlan(change, due, options.allowed_agents),
      )
    )
      return plan;
  }
  throw new Refusal(
    409,
    "These skills keep changing while they are imported. Import again to bring the rest.",
  );
}
