import { z } from "zod";
import { inWords } from "@/lib/platform/message";
import { versionSchema } from "@/lib/skills/document";
import type { SkillRow, VersionRow } from "@/lib/skills/find-skill";
import { describeVerdict } from "./verdict";

const MAX_BUILT_ON = 100;

/** What an edit was made from. The fields are those of `SkillVersion`, which explains them. */
export const lineageSchema = z.object({
  baseVersion: versionSchema.nullable(),
  builtOn: z.array(versionSchema).max(MAX_BUILT_ON),
  seenRevision: z.int32().nonnegative(),
});

export type Lineage = z.infer<typeof lineageSchema>;
export type Version = Omit<VersionRow, "document">;

/** A skill with all its versions, oldest first. */
export type History = { skill: SkillRow; versions: Version[] };

export function versionIn({ versions }: History, version: string | null | undefined): Version | undefined {
  return versions.find((each) => each.version === version);
}

export function isWaiting({ skill }: History, { id }: Version): boolean {
  return id !== skill.stableId && (id === skill.draftId || id === skill.stagingId);
}

function isSettled(history: History, version: string, { seenRevision }: Lineage): boolean {
  return (versionIn(history, version)?.settledRevision ?? 0) > seenRevision;
}

/** Of a document that is meant to follow the present stable version. */
export function freshLineage({ skill }: History): Lineage {
  return { baseVersion: skill.stable?.version ?? null, builtOn: [], seenRevision: skill.revision };
}

/** The versions that were settled along with it are part of its own change. */
function ownLineage(history: History, version: Version): Lineage {
  const { baseVersion, builtOn, seenRevision, settledRevision } = version;
  const isOwn = (each: string): boolean =>
    settledRevision !== null && versionIn(history, each)?.settledRevision === settledRevision;
  return { baseVersion, seenRevision, builtOn: builtOn.filter((each) => !isOwn(each)) };
}

/**
 * The version that an edit's own changes are measured from. Once a version that it was built on has been published
 * or rejected, that one's changes are stable's to keep or to drop.
 */
export function mergeBaseOf(history: History, lineage: Lineage): string | null {
  return lineage.builtOn.findLast((each) => isSettled(history, each, lineage)) ?? lineage.baseVersion;
}

export function isBehind(history: History, lineage: Lineage): boolean {
  const { stable } = history.skill;
  return stable !== null && mergeBaseOf(history, lineage) !== stable.version;
}

export function alsoBuiltOn(lineage: Lineage, versions: string[]): Lineage {
  return { ...lineage, builtOn: [...new Set([...lineage.builtOn, ...versions])].slice(-MAX_BUILT_ON) };
}

/** Of an edit that goes on from `version` as it is stored. Going back to a once stable version is a choice. */
export function lineageAfter(history: History, version: Version): Lineage {
  if (version.id === history.skill.stableId) return freshLineage(history);
  if (version.publishedAt && !isWaiting(history, version))
    return alsoBuiltOn(freshLineage(history), [version.version]);
  const own = ownLineage(history, version);
  const lineage =
    mergeBaseOf(history, own) === own.baseVersion ? { ...own, seenRevision: history.skill.revision } : own;
  return isSettled(history, version.version, lineage) ? lineage : alsoBuiltOn(lineage, [version.version]);
}

/** Whether releasing it as it is would undo what stable has got since it was made. */
export function isOutdated(history: History, version: Version): boolean {
  return isBehind(history, lineageAfter(history, version));
}

/** Of the same edit, once it has been merged with stable or its author has chosen not to. */
export function caughtUp(history: History, lineage: Lineage): Lineage {
  const builtOn = lineage.builtOn.filter((each) => !isSettled(history, each, lineage));
  return { ...freshLineage(history), builtOn };
}

/** For a lineage that is behind. `subject` names the edit. */
export function whyBehind(history: History, lineage: Lineage, subject: string): string {
  const stable = history.skill.stable?.version;
  const base = versionIn(history, mergeBaseOf(history, lineage));
  if (!base) return inWords("version.made_before", { subject, stable });

  return inWords("version.behind", {
    subject,
    base: base.version,
    hasVerdict: Boolean(base.verdict),
    verdict: base.verdict && describeVerdict(base.verdict),
    stable,
  });
}
