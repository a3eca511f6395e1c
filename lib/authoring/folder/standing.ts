import semver from "semver";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import type { SkillDocument } from "@/lib/skills/document";
import { findSkill, type SkillRow, type VersionRow } from "@/lib/skills/find-skill";
import { definitionOf } from "@/lib/skills/read-document";
import { digestOf } from "@/lib/skills/store-version";
import type { FolderRow } from "./folder-record";
import { holdsOfWaiting } from "./hold-waited";

const SOURCE_PREFIX = "folder:";

export const sourceOf = (path: string): string => SOURCE_PREFIX + path;

type Version = Omit<VersionRow, "document">;

/** Where a folder's document stands with the skill in the database. */
export type Standing = {
  skill: SkillRow | null;
  row: FolderRow | null;
  /** The stored version that equals the document. */
  equal: Version | undefined;
  /** Whether the document is something other than what the folder last brought. */
  isNews: boolean;
  /** Why the folder may not publish. Empty when nobody else has a hand in the skill. */
  holds: string[];
  /** The draft, if the folder put it there. */
  ownDraft: Version | undefined;
  /** The version that the document equals, where the folder has moved on from it. */
  repeats?: string;
  broughtStable?: boolean;
  /** Whether these files made the skill, or have been published as it. A mere namesake has no say over access. */
  isOwnSkill?: boolean;
  wasCreatedByFolder?: boolean;
};

export const isFromFolder = ({ source }: Version): boolean => source.startsWith(SOURCE_PREFIX);

function holdOnStable(
  stable: Version,
  later: Version[],
  path: string,
  declared = "0.0.0",
): string | undefined {
  const { version, source, createdBy } = stable;
  if (!isFromFolder(stable)) return inWords("hold.saved_by", { version, createdBy });
  if (later.some(({ publishedAt }) => publishedAt)) return inWords("hold.rolled_back", { version });
  if (source !== sourceOf(path) && semver.lte(declared, version))
    return inWords("hold.other_folder", { version, folder: source.slice(SOURCE_PREFIX.length) });
  return undefined;
}

/** The unpublished work that a new stable version would pass by. The versions come oldest first. */
export function holdsOfWork(skill: SkillRow, versions: Version[], ownDraft?: Version): string[] {
  const draft = versions.find(({ id }) => id === skill.draftId);
  const later = versions.slice(versions.findIndex(({ id }) => id === skill.stableId) + 1);
  // A draft that an earlier change displaced still holds the folder back, until somebody publishes.
  const theirDraft =
    (ownDraft ? undefined : draft) ?? later.findLast((each) => !isFromFolder(each) && !each.publishedAt);
  const rejected = later.findLast((each) => isFromFolder(each) && each.verdict === "rejected");
  return [
    rejected && inWords("hold.rejected", { version: rejected.version }),
    skill.staging && inWords("hold.staged", { version: skill.staging.version }),
    theirDraft &&
      theirDraft.id !== skill.stagingId &&
      inWords("hold.draft", { version: theirDraft.version, createdBy: theirDraft.createdBy }),
  ].filter((hold) => typeof hold === "string");
}

export async function readStanding(
  db: Transaction,
  path: string,
  document: SkillDocument,
): Promise<Standing> {
  const row = await db.skillFolder.findUnique({ where: { path } });
  const skill = await findSkill(db, document.name);
  if (!skill) return { skill, row, equal: undefined, isNews: true, holds: [], ownDraft: undefined };

  const versions = await db.skillVersion.findMany({
    where: { skillId: skill.id },
    omit: { document: true },
    orderBy: { id: "asc" },
  });
  const digest = digestOf(definitionOf(document));
  const equal = versions.find((version) => version.digest === digest);
  const recorded = versions.find(({ version }) => row?.skill === skill.name && row.version === version);
  const brought = recorded ?? versions.findLast(isFromFolder);
  const stable = versions.find(({ id }) => id === skill.stableId);
  const draft = versions.find(({ id }) => id === skill.draftId);
  const later = versions.slice(stable ? versions.indexOf(stable) + 1 : 0);

  const ownDraft = draft === brought ? draft : undefined;
  const onStable = stable && stable !== recorded && holdOnStable(stable, later, path, document.version);
  const isNews = !equal || equal !== brought;
  return {
    skill,
    row,
    equal,
    isNews,
    holds: [
      ...(onStable ? [onStable] : []),
      ...holdsOfWork(skill, versions, ownDraft),
      ...(await holdsOfWaiting(db, skill, document)),
    ],
    ownDraft,
    repeats: equal && isNews && equal !== stable && isFromFolder(equal) ? equal.version : undefined,
    broughtStable: stable?.source === sourceOf(path),
    isOwnSkill: versions.some(
      (each, index) =>
        (index === 0 || each.publishedAt) &&
        (each === equal || each === recorded || each.source === sourceOf(path)),
    ),
    wasCreatedByFolder: versions.slice(0, 1).some(isFromFolder),
  };
}
