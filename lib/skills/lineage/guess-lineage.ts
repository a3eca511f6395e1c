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

async function resembledDraft(
  db: Transaction,
  history: History,
  definition: SkillDefinition,
): Promise<Version | undefined> {
  const { draft, stable } = history.skill;
  if (!draft) return undefined;
  const from = async (version: string | null): Promise<number> =>
    distance(definition, await readDefinition(db, history, version));
  const isNearer = (await from(draft.version)) < (await from(stable?.version ?? null));
  return isNearer ? versionIn(history, draft.version) : undefined;
}

/**
 * What a whole document was made from, where its sender cannot say. A file may keep one `version` for ever, so that
 * counts only while it names a version whose fate is open.
 */
export async function guessLineage(
  db: Transaction,
  history: History,
  { document, channel, seenStable }: Arriving,
): Promise<Lineage> {
  const fresh = freshLineage(history);
  if (history.versions.length === 0) return fresh;
  const named = versionIn(history, document.version);
  if (named && (isWaiting(history, named) || named.settledRevision === null))
    return lineageAfter(history, named);
  if (channel === "stable") return fresh;

  const definition = definitionOf(document);
  const digest = digestOf(definition);
  const equal = history.versions.find((version) => version.digest === digest);
  if (equal) return lineageAfter(history, equal);
  if (seenStable !== undefined) {
    return named && named.version !== seenStable && !named.publishedAt
      ? lineageAfter(history, named)
      : { ...fresh, baseVersion: seenStable };
  }
  const draft = channel === "draft" ? await resembledDraft(db, history, definition) : undefined;
  return draft ? lineageAfter(history, draft) : fresh;
}
