import { keepLock } from "@/lib/authoring/packages/keep-lock";
import type { JsonObject } from "@/lib/platform/json";
import type { Scrub } from "@/lib/platform/scrub";
import type { Managed } from "@/lib/repository/managed";
import { pinShared, type SharedFiles } from "@/lib/skills/code/pin-shared";
import type { Channel, SkillDefinition, SkillDocument } from "@/lib/skills/document";
import { requireVersion } from "@/lib/skills/find-skill";
import { type History, isWaiting, type Version } from "@/lib/skills/lineage/lineage";
import { definitionOf, storedDefinition } from "@/lib/skills/read-document";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { digestOf } from "@/lib/skills/store-version";
import { isOwn, type Planning } from "./planning";
import type { SkillFolder } from "./read-request";

export const SOURCE_PREFIX = "git:";

/** `shared` are the repository's files. `hide` takes out the connections' secrets, as an export does. */
export type SkillContext = { shared: SharedFiles; hide: Scrub };

/** A skill's files, with what the server has under its name. `team` is the one that it is to be in. */
export type Subject = {
  folder: SkillFolder;
  history: History | undefined;
  managed: Managed | undefined;
  team: string;
};

export type Placement = {
  document: SkillDocument;
  /** The stored version that the files are. */
  equal: Version | undefined;
  channel: Channel;
  /** Whether a channel has to move. */
  moves: boolean;
  /** What this repository staged before. It gives way, also where the files have gone back to stable. */
  displaced: Version | undefined;
  /** The team whose rule keeps it in staging. */
  reviewedBy: string | undefined;
};

/** A pulled skill has a placeholder where someone had pasted a secret, and is still that version. */
async function findEqual(
  { services }: Planning,
  { stamp }: SkillFolder,
  { skill, versions }: History,
  digest: string,
  hide: Scrub,
): Promise<Version | undefined> {
  const equal = versions.find((each) => each.digest === digest);
  if (equal || !stamp?.hides_secret) return equal;
  const row = await requireVersion(services.db, skill);
  const hidden = { ...hide(storedDefinition(row) as JsonObject), name: skill.name } as SkillDefinition;
  return digestOf(hidden) === digest ? versions.find(({ id }) => id === row.id) : undefined;
}

function reaches({ skill }: History, { id }: Version, channel: Channel): boolean {
  if (id === skill.stableId) return true;
  return (channel !== "stable" && id === skill.stagingId) || (channel === "draft" && id === skill.draftId);
}

/** Where the version that the files hold is to be, and whether it is there. */
export async function placeVersion(
  planning: Planning,
  { folder, history, managed, team }: Subject,
  { shared, hide }: SkillContext,
): Promise<Placement> {
  const { services, request, world } = planning;
  const { state, stamp } = folder;
  // The server's files only fill gaps: one import can match several paths, and any team can add one.
  const library = { ...services.settings.get(SHARED_FILES), ...shared };
  const widen = !folder.document.shared_files;
  const shared_files = {
    ...pinShared(folder.document, shared).shared_files,
    ...folder.document.shared_files,
  };
  const pinned = pinShared({ ...folder.document, shared_files }, library, { widen });
  const document = await keepLock(services.db, pinned, SOURCE_PREFIX);
  const equal =
    history && (await findEqual(planning, folder, history, digestOf(definitionOf(document)), hide));
  const applied = managed && isOwn(planning, managed) ? managed.baseline.versions?.applied : undefined;
  const displaced = history?.versions.find(
    (each) => each.id === applied && each !== equal && isWaiting(history, each),
  );
  const placed = { document, equal, displaced, reviewedBy: undefined };
  if (equal && equal.id === history?.skill.stableId)
    return { ...placed, channel: "stable", moves: displaced !== undefined };

  const isUnpublished = state === "unpublished" || (state && stamp?.unpublished && !history?.skill.stableId);
  const asked = isUnpublished ? "draft" : request.stage ? "staging" : "stable";
  // Going back to what was once stable needs no review.
  const teams = asked === "stable" && !equal?.publishedAt ? [history?.skill.team ?? team, team] : [];
  const reviewedBy = teams.find((each) => world.reviewing.has(each));
  const channel = reviewedBy ? "staging" : asked;
  return { ...placed, channel, reviewedBy, moves: !(history && equal && reaches(history, equal, channel)) };
}
