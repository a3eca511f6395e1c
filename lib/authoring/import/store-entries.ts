import type { Actor } from "@/lib/access/actor";
import type { ImportReading, Note } from "@/lib/formats/import/entry";
import { exampleRequests } from "@/lib/routing/search/preview-routing";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { Channel } from "@/lib/skills/document";
import { ownEffect } from "@/lib/skills/effect";
import { needsExecutor } from "@/lib/skills/needs-executor";
import { checkEntries } from "./check-entries";
import { importBatch, type PlacedEntry } from "./import-batch";
import { inBatches } from "./in-batches";
import type { ImportedSkill, ImportReport } from "./report";
import { settleNames } from "./settle-names";

/** Each check may take a second. */
const MAX_ROUTING_CHECKS = 20;

export type StoreOptions = {
  /** What the new versions record, in place of `import:` and the entry's origin. */
  source?: string;
  channel?: Channel;
  allowed_agents?: string[];
  only?: string[];
  overwrite?: boolean;
  dry_run?: boolean;
};

function warningsOf({ source, document, warnings, heldBack }: PlacedEntry): Note[] {
  const messages = heldBack ? [...warnings, `"${document.name}" was not released. ${heldBack}`] : warnings;
  return messages.map((message) => ({ source, message }));
}

function reported(entry: PlacedEntry): ImportedSkill {
  const { document, version, source, format, outcome, heldBack, channel, operation } = entry;
  return {
    name: document.name,
    version,
    description: document.description,
    source,
    format,
    outcome,
    why: heldBack,
    channel,
    effect: ownEffect(document),
    needs_executor: needsExecutor(document),
    operation,
  };
}

/** Checks what was read, names it, and stores it. The caller checks that the actor may edit skills and grant them. */
export async function storeEntries(
  services: RuntimeServices,
  actor: Actor,
  given: Pick<ImportReading, "entries"> & Partial<ImportReading>,
  options: StoreOptions,
): Promise<ImportReport> {
  const reading = settleNames(
    await checkEntries({ rejected: [], warnings: [], connections: [], ...given }),
    (name) => services.catalogue.find(name)?.name,
  );
  const picked = options.only && new Set(options.only);
  const entries = reading.entries.filter(({ document }) => picked?.has(document.name) ?? true);
  const checksRouting = entries.length <= MAX_ROUTING_CHECKS;
  const skipsExamples = !checksRouting && exampleRequests(services.catalogue).length > 0;
  const byName = new Map<string, PlacedEntry>();
  for (const batch of inBatches(entries)) {
    for (const entry of await importBatch(services, actor, batch, { ...options, checksRouting }))
      byName.set(entry.document.name, entry);
  }
  const placed = entries.flatMap(({ document }) => byName.get(document.name) ?? []);
  const warnings = [...reading.warnings, ...placed.flatMap(warningsOf)];
  const published = placed.find(({ channel }) => channel === "stable");
  if (skipsExamples && published) {
    const message = `With more than ${MAX_ROUTING_CHECKS} skills in the import, it was not checked whether they take other skills' examples.`;
    warnings.push({ source: published.origin ?? published.source, message });
  }
  return {
    imported: placed.map(reported),
    rejected: reading.rejected,
    warnings,
    connections: reading.connections.map(({ name, suggested }) => ({
      name,
      exists: services.connections.find(name) !== undefined,
      suggested,
    })),
  };
}
