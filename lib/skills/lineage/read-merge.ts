import type { Transaction } from "@/lib/platform/database/db";
import type { Json } from "@/lib/platform/json";
import { definitionSchema, type SkillDefinition } from "@/lib/skills/document";
import { requireVersion } from "@/lib/skills/find-skill";
import { mergeEdits } from "@/lib/skills/merge-edits";
import { storedDefinition } from "@/lib/skills/read-document";
import { type History, isBehind, type Lineage, mergeBaseOf, versionIn, whyBehind } from "./lineage";
import type { Merge } from "./merge-in-turn";

/** What an edit of a skill with no stable version is measured from. */
const BLANK = definitionSchema.omit({ name: true, description: true }).parse({}) as SkillDefinition;

export async function readDefinition(
  db: Transaction,
  history: History,
  version: string | null,
): Promise<SkillDefinition> {
  if (version === null || !versionIn(history, version)) return BLANK;
  return storedDefinition(await requireVersion(db, history.skill, { version }));
}

/** `version` as an edit on top of the stable version `onto` holds it. */
export async function readAsBuiltOn(
  db: Transaction,
  history: History,
  version: string | null,
  onto: string | null,
): Promise<SkillDefinition> {
  const definition = await readDefinition(db, history, version);
  const own = versionIn(history, version);
  if (!own || version === onto || own.baseVersion === onto) return definition;
  const base = (await readDefinition(db, history, own.baseVersion)) as Json;
  const theirs = (await readDefinition(db, history, onto)) as Json;
  return mergeEdits({ base, mine: definition as Json, theirs }, () => "mine") as SkillDefinition;
}

/** What stable has got since the edit was made. Undefined when it has not moved. */
export async function readMerge(
  db: Transaction,
  history: History,
  lineage: Lineage,
  subject: string,
): Promise<Merge | undefined> {
  const version = history.skill.stable?.version;
  if (!version || !isBehind(history, lineage)) return undefined;
  return {
    version,
    why: whyBehind(history, lineage, subject),
    base: await readAsBuiltOn(db, history, mergeBaseOf(history, lineage), lineage.baseVersion),
    theirs: await readDefinition(db, history, version),
  };
}
