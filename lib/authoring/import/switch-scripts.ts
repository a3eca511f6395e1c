import type { ImportEntry } from "@/lib/formats/import/entry";
import type { Platform } from "@/lib/platform/platform";
import { skillKey } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { findScripts } from "@/lib/skills/scripts/find-scripts";

/** The keys of the skills whose latest version has its scripts on. */
async function switchedOn({ db }: Platform, entries: ImportEntry[]): Promise<string[]> {
  const version = { select: { document: true } };
  const rows = await db.skill.findMany({
    where: { key: { in: entries.map(({ document }) => skillKey(document.name)) } },
    select: { key: true, draft: version, staging: version, stable: version },
  });
  return rows.flatMap(({ key, draft, staging, stable }) => {
    const latest = draft ?? staging ?? stable;
    return latest && storedDefinition(latest).capabilities.scripts ? key : [];
  });
}

/** `wanted` names those to switch on. Without it, a file that is silent leaves the switch as someone last set it. */
export async function switchScripts(
  platform: Platform,
  entries: ImportEntry[],
  wanted: string[] | undefined,
): Promise<ImportEntry[]> {
  const withScripts = entries.filter(({ document }) => findScripts(document).length > 0);
  if (withScripts.length === 0) return entries;
  const silent = withScripts.filter(
    ({ document, stamp }) => document.capabilities.scripts === undefined && !stamp,
  );
  const on = new Set(wanted?.map(skillKey) ?? (await switchedOn(platform, silent)));
  const open = new Set(wanted ? withScripts : silent);
  return entries.map((entry) => {
    if (!open.has(entry)) return entry;
    const { scripts: _written, ...others } = entry.document.capabilities;
    const isOn = on.has("*") || on.has(skillKey(entry.document.name));
    if (isOn === Boolean(entry.document.capabilities.scripts)) return entry;
    return {
      ...entry,
      document: { ...entry.document, capabilities: isOn ? { ...others, scripts: true } : others },
    };
  });
}
