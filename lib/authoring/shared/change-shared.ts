import type { Change } from "@/lib/access/commit-change";
import { sourceOf } from "@/lib/authoring/folder/standing";
import { nextRevision } from "@/lib/platform/change-feed";
import type { Transaction } from "@/lib/platform/database/db";
import { sameJson } from "@/lib/platform/json";
import { readSetting, writeSetting } from "@/lib/platform/settings";
import { shorten } from "@/lib/platform/shorten";
import { outdatedPaths, repinShared, type SharedFiles } from "@/lib/skills/code/pin-shared";
import type { VersionRow } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { IMPORTED_SHARED_FILES, SHARED_FILES } from "@/lib/skills/shared-files";
import { isOwed, isRolledBack, pinsOf, SETTLED } from "./shared-update";

const MAX_AUDITED_FILE = 20_000;
const BATCH = 100;

function differing(files: SharedFiles, others: SharedFiles): SharedFiles {
  const changed = Object.entries(files).filter(([path, text]) => others[path] !== text);
  return Object.fromEntries(changed.map(([path, text]) => [path, shorten(text, MAX_AUDITED_FILE)]));
}

/** Those with no code and no word of `_shared` cannot use it. */
async function* stableVersions(tx: Transaction): AsyncGenerator<VersionRow> {
  const OR = ["main.ts", "_shared"].map((word) => ({ document: { contains: word } }));
  let rows: VersionRow[] = [];
  do {
    rows = await tx.skillVersion.findMany({
      where: { asStable: { isNot: null }, id: { gt: rows.at(-1)?.id }, OR },
      orderBy: { id: "asc" },
      take: BATCH,
    });
    yield* rows;
  } while (rows.length === BATCH);
}

/** The published skills that would take other files from `after` than from `before`. */
export async function changedBy(db: Transaction, before: SharedFiles, after: SharedFiles): Promise<string[]> {
  const names: string[] = [];
  for await (const stable of stableVersions(db)) {
    const definition = storedDefinition(stable);
    const [old, next] = [before, after].map((files) => repinShared(definition, files).shared_files);
    if (!sameJson(old, next)) names.push(definition.name);
  }
  return names;
}

/**
 * Replaces the files that new versions take, and notes which published skills are owed a version with them: those
 * that were in step until now, apart from `except`. Call it within a change to the `skills` topic.
 */
export async function changeShared(
  { tx, audit }: Change,
  after: SharedFiles,
  except: string[] = [],
): Promise<void> {
  const before = await readSetting(tx, SHARED_FILES);
  if (sameJson(before, after)) return;
  await nextRevision(tx, "settings");
  await writeSetting(tx, SHARED_FILES, after);
  audit({
    action: "folder.shared_files_changed",
    subject: "_shared",
    before: differing(before, after),
    after: differing(after, before),
  });

  const updates = new Map((await tx.sharedUpdate.findMany()).map((row) => [row.skill, row]));
  const folders = await tx.skillFolder.findMany({ where: { outcome: { in: SETTLED } } });
  for await (const stable of stableVersions(tx)) {
    const definition = storedDefinition(stable);
    const { name: skill } = definition;
    if (except.includes(skill) || outdatedPaths(definition, after).length === 0) continue;
    // A replica that has the folder's files looks at them again.
    const path = folders.find((folder) => sourceOf(folder.path) === stable.source)?.path;
    if (path) await tx.skillFolder.update({ where: { path }, data: { outcome: "waiting" } });

    const update = updates.get(skill);
    if (outdatedPaths(definition, before).length > 0 && !isOwed(update, definition)) continue;
    const outcome = (await isRolledBack(tx, stable, update)) ? "superseded" : "waiting";
    const data = { pins: pinsOf(definition), outcome, messages: [] };
    await tx.sharedUpdate.upsert({ where: { skill }, create: { skill, ...data }, update: data });
  }
}

/** Adds files from outside, and remembers them as imported. */
export async function takeShared(change: Change, taken: SharedFiles, except: string[]): Promise<void> {
  const { tx } = change;
  await changeShared(change, { ...(await readSetting(tx, SHARED_FILES)), ...taken }, except);
  const imported = await readSetting(tx, IMPORTED_SHARED_FILES);
  await writeSetting(tx, IMPORTED_SHARED_FILES, { ...imported, ...taken });
}
