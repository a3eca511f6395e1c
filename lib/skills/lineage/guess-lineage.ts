import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "@/lib/platform/database/db";
import type { Channel, SkillDefinition, SkillDocument } from "@/lib/skills/document";
import { definitionOf } from "@/lib/skills/read-document";
import { digestOf } from "@/lib/skills/store-version";
import {
  caughtUp,
  freshLineage,
  type History,
  isWaiting,
  type Lineage,
  lineageAfter,
  type Version,
  versionIn,
} from "./lineage";
import { readDefinition } from "./read-merge";

/** What a document says of its own reading: which version that gave, and which was stable then. */
export type Reading = { versionId: string; stable?: string | null };

export type Arriving = { document: SkillDocument; channel: Channel; reading?: Reading };

/** Undefined for a copy of another skill or from another server, whose numbers mean nothing here. */
export function versionRead({ versions }: History, reading: Reading | undefined): Version | undefined {
  return versions.find(({ id }) => id === reading?.versionId);
}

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

/** Of a document that may or may not go on from `version`. It keeps that base, and leaves that work waiting. */
function lineageBeside(history: History, version: Version): Lineage {
  const lineage = lineageAfter(history, version);
  const unreleased = caughtUp(history, lineage).builtOn;
  return { ...lineage, builtOn: lineage.builtOn.filter((each) => !unreleased.includes(each)) };
}

/**
 * What a whole document was made from, where its sender cannot say. Its `version` is no proof: a file may keep one
 * for ever, or pick the very number that someone's draft was given.
 */
export async function guessLineage(
  db: Transaction,
  history: History,
  { document, channel, reading }: Arriving,
): Promise<Lineage> {
  const fresh = freshLineage(history);
  if (history.versions.length === 0) return fresh;
  const definition = definitionOf(document);
  const read = versionRead(history, reading);
  const named = read ?? versionIn(history, document.version);
  if (named && (isWaiting(history, named) || named.settledRevision === null)) {
    if (read) return lineageAfter(history, read);
    const like = await likeness(db, history, definition, named);
    if (like > 0) return lineageAfter(history, named);
    if (like === 0) return lineageBeside(history, named);
  }
  if (channel === "stable") return fresh;

  const digest = digestOf(definition);
  const equal = history.versions.find((version) => version.digest === digest);
  if (equal) return lineageAfter(history, equal);
  if (read && !read.publishedAt) return lineageAfter(history, read);
  if (read && reading?.stable !== undefined) return { ...fresh, baseVersion: reading.stable };
  const draft = channel === "draft" ? versionIn(history, history.skill.draft?.version) : undefined;
  return draft && (await likeness(db, history, definition, draft)) > 0 ? lineageAfter(history, draft) : fresh;
}
