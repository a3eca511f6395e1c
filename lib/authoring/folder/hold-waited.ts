import { entryFilesOf, waitsNeedlessly } from "@/lib/formats/python/adopt-python";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import type { SkillDocument } from "@/lib/skills/document";
import type { SkillRow } from "@/lib/skills/find-skill";
import { MARKED_AS_WAITING } from "@/lib/skills/needs-executor";
import { storedDefinition } from "@/lib/skills/read-document";

/** Python that an earlier release would not run is first published by a person, and never by an upgrade. */
export async function holdsOfWaiting(
  db: Transaction,
  { id, stableId }: SkillRow,
  document: SkillDocument,
): Promise<string[]> {
  if (document.needs_executor || !(document.entry || entryFilesOf(document).length > 0)) return [];
  const marked = await db.skillVersion.findMany({
    where: { skillId: id, id: { gte: stableId ?? undefined }, ...MARKED_AS_WAITING },
    select: { document: true },
  });
  return marked.map(storedDefinition).some(waitsNeedlessly) ? [inWords("python_code.waited")] : [];
}
