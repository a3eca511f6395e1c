import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "@/lib/platform/database/db";
import type { Channel, SkillDefinition, SkillDocument } from "@/lib/skills/document";
import { definitionOf } from "@/lib/skills/read-document";
import { digestOf } from "@/lib/skills/store-version";
import {
  freshLineage,
  type History,
  isWaiting,
  type Lineage,
  lineageAfter,
  type Version,
  versionIn,
} from "./lineage";
import { readDefinition } from "./read-merge";

/** `seenStable` is the stable version at the time when the document was read, if it says so. */
export type Arriving = { document: SkillDocument; channel: Channel; seenStable?: string | null };

function distance(one: SkillDefinition, other: SkillDefinition): number {
  const fields = Object.keys({ ...one, ...other }) as (keyof SkillDefinition)[];
  return fields.filter((field) => !isDeepStrictEqual(one[field], other[field])).length;
}

/** Above zero where the definition is more like `version` than like stable. */
async function likeness(
  db: Transaction,
  history: History,
  definition: SkillDefinition,
  { version }: Version,
): Promise<number> {
  const from = async (other: string | null): Promise<number> =>
    distance(definition, await readDefinition(db, history, other));
  return (await from(history.skill.stable?.version ?? null)) - (await from(version));
}

/**
 * What a whole document was made from, where its sender cannot say. Its `version` is no proof: a file may keep one
 * for ever, or pick the very number that someone's draft was given.
 */
export async function guessLineage(
  db: Transaction,
  history: History,
  { document, channel, seenStable }: Arriving,
): Promise<Lineage> {
  const fresh = freshLineage(history);
  if (history.versions.length === 0) return fresh;
  const definition = definitionOf(document);
  const wasRead = seenStable !== undefined;
  const named = versionIn(history, document.version);
  const isOpen = named && (isWaiting(history, named) || named.settledRevision === null);
  if (isOpen && (wasRead || (await likeness(db, history, definition, named)) >= 0))
    return lineageAfter(history, named);
  if (channel === "stable") return fresh;

  const digest = digestOf(definition);
  const equal = history.versions.find((version) => version.digest === digest);
  if (equal) return lineageAfter(history, equal);
  if (wasRead)
    return named && !named.publishedAt ? lineageAfter(history, named) : { ...fresh, baseVersion: seenStable };
  const draft = channel === "draft" ? versionIn(history, history.skill.draft?.version) : undefined;
  return draft && (await likeness(db, history, definition, draft)) > 0 ? lineageAfter(history, draft) : fresh;
}
