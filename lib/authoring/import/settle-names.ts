import { isDeepStrictEqual } from "node:util";
import type { ImportEntry, ImportReading } from "@/lib/formats/import/entry";
import { markedName } from "@/lib/formats/import/tool-name";
import { inWords, say } from "@/lib/platform/message";
import { skillKey } from "@/lib/skills/find-skill";

function renamed(entry: ImportEntry, name: string): ImportEntry {
  const { document, writtenName } = entry;
  const metadata = { ...document.metadata, original_name: document.metadata.original_name ?? writtenName };
  return { ...entry, document: { ...document, name, metadata } };
}

function named(entry: ImportEntry, name: string): ImportEntry {
  if (name === entry.writtenName) return entry;
  const warning = inWords("import.renamed", { written: entry.writtenName, name });
  return { ...renamed(entry, name), warnings: [...entry.warnings, warning] };
}

/**
 * Gives each entry a name of its own, the same at every import. Names that differ only in case or punctuation
 * are different skills, and so are namesakes from two files. `inLibrary` gives the library's spelling of a name.
 */
export function settleNames(
  reading: ImportReading,
  inLibrary: (name: string) => string | undefined,
): ImportReading {
  const firsts = new Map<string, ImportEntry>();
  const validNames = new Set(reading.entries.map(({ writtenName }) => skillKey(writtenName)));
  const taken = new Set<string>();
  const settled: ImportReading = {
    ...reading,
    entries: [],
    rejected: [...reading.rejected],
    warnings: [...reading.warnings],
  };
  for (const entry of reading.entries) {
    const { source, origin, writtenName, document } = entry;
    const first = firsts.get(writtenName);
    const isTwin = first !== undefined && first.origin !== origin;
    if (isTwin && isDeepStrictEqual(first.document, document)) {
      settled.warnings.push({ source, ...say("import.copy", { source: first.source }) });
      continue;
    }
    const key = skillKey(document.name);
    const isFree =
      !taken.has(key) &&
      (inLibrary(document.name) ?? document.name) === document.name &&
      (document.name === writtenName || !validNames.has(key));
    const [marked, twinName] = [
      markedName(document.name, writtenName),
      markedName(document.name, `${origin}\n${writtenName}`),
    ];
    const ownName = isFree && !inLibrary(marked) ? document.name : marked;
    const name = isTwin || inLibrary(twinName) ? twinName : ownName;
    if ((first && !isTwin) || taken.has(skillKey(name))) {
      const message = say("import.repeated_name", {
        name: writtenName,
        hasSource: first !== undefined,
        source: first?.source,
      });
      settled.rejected.push({ source, ...message });
      continue;
    }
    if (!first) firsts.set(writtenName, entry);
    taken.add(skillKey(name));
    const twin = isTwin && inWords("import.twin", { source: first.source, writtenName, name });
    settled.entries.push(twin ? { ...renamed(entry, name), twin } : named(entry, name));
  }
  return settled;
}
