import type { ImportEntry, ImportReading } from "@/lib/formats/import/entry";
import { markedName } from "@/lib/formats/import/tool-name";
import { skillKey } from "@/lib/skills/find-skill";

function named(entry: ImportEntry, name: string): ImportEntry {
  const { document, writtenName, warnings } = entry;
  if (name === writtenName) return entry;
  return {
    ...entry,
    document: { ...document, name, metadata: { ...document.metadata, original_name: writtenName } },
    warnings: [...warnings, `"${writtenName}" is not a valid and free name, so the skill is "${name}".`],
  };
}

/**
 * Gives each entry a name of its own, the same at every import. Names that differ only in case or punctuation
 * are different skills. `inLibrary` gives the spelling that the library has for a name.
 */
export function settleNames(
  reading: ImportReading,
  inLibrary: (name: string) => string | undefined,
): ImportReading {
  const { entries, rejected } = reading;
  const firstSources = new Map<string, string>();
  const validNames = new Set(entries.map(({ writtenName }) => skillKey(writtenName)));
  const taken = new Set<string>();
  const settled: ImportReading = { ...reading, entries: [], rejected: [...rejected] };
  for (const entry of entries) {
    const { source, writtenName, document } = entry;
    const key = skillKey(document.name);
    const isFree =
      !taken.has(key) &&
      (inLibrary(document.name) ?? document.name) === document.name &&
      (document.name === writtenName || !validNames.has(key));
    const marked = markedName(document.name, writtenName);
    const name = isFree && !inLibrary(marked) ? document.name : marked;
    const earlier = firstSources.get(writtenName);
    if (earlier || taken.has(skillKey(name))) {
      const message = `"${writtenName}" is already at ${earlier ?? "an earlier line"}. Keep one, or rename the other.`;
      settled.rejected.push({ source, message });
      continue;
    }
    firstSources.set(writtenName, source);
    taken.add(skillKey(name));
    settled.entries.push(named(entry, name));
  }
  return settled;
}
