import { omit } from "es-toolkit";
import type { Transaction } from "@/lib/platform/database/db";
import { lockFits } from "@/lib/processes/packages/lock-fits";
import { needsOf } from "@/lib/processes/packages/read-needs";
import type { SkillDefinition, SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { definitionOf, storedDefinition } from "@/lib/skills/read-document";
import { digestOf } from "@/lib/skills/store-version";

/** How many of the versions that files brought are looked through. */
const RECENT = 5;

/** Its channels' versions, stable first, and then the latest from sources that start with `source`. */
async function earlierVersions(
  db: Transaction,
  name: string,
  source: string | undefined,
): Promise<SkillDefinition[]> {
  const versions = source !== undefined && {
    where: { source: { startsWith: source } },
    orderBy: { id: "desc" as const },
    take: RECENT,
  };
  const skill = await db.skill.findUnique({
    where: { key: skillKey(name) },
    select: { stable: true, staging: true, draft: true, versions },
  });
  const rows = [skill?.stable, skill?.staging, skill?.draft, ...(skill?.versions ?? [])];
  return rows.flatMap((row) => (row ? storedDefinition(row) : []));
}

/** Whether it has requirements, and no lock that was made from them. */
export function lacksLock(definition: SkillDefinition): boolean {
  const needs = needsOf(definition);
  return needs.requirements.length > 0 && !lockFits(definition.python_lock, needs);
}

/**
 * Gives a document the lock that its skill already has for these requirements. It asks no index. Where none fits, it
 * gets one that does not, whose versions a new lock will prefer.
 *
 * An empty lock asks for newer versions, and stays. Files, which have a `source`, cannot ask: they are read many times.
 */
export async function keepLock<Document extends SkillDocument>(
  db: Transaction,
  document: Document,
  source?: string,
): Promise<Document> {
  const needs = needsOf(document);
  const given = document.python_lock;
  if (needs.problems.length > 0) return document;
  if (needs.requirements.length === 0)
    return given === undefined ? document : (omit(document, ["python_lock"]) as Document);
  if (!lacksLock(document) || (given === "" && source === undefined)) return document;

  const earlier = (await earlierVersions(db, document.name, source)).filter(({ python_lock }) => python_lock);
  const fitting = earlier.filter(({ python_lock }) => lockFits(python_lock, needs));
  // Files that have not changed must give the very version that they gave before.
  const same = fitting.find(
    (each) => digestOf(each) === digestOf(definitionOf({ ...document, python_lock: each.python_lock })),
  );
  const python_lock = (same ?? fitting[0])?.python_lock ?? (given || earlier[0]?.python_lock);
  return python_lock ? { ...document, python_lock } : (omit(document, ["python_lock"]) as Document);
}
