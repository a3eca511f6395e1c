import { hash } from "node:crypto";
import { folderWriter } from "@/lib/authoring/export/folder-writer";
import { isFromFolder } from "@/lib/authoring/folder/standing";
import { IMPORT_PREFIX } from "@/lib/authoring/import/find-conflict";
import { type Message, say } from "@/lib/platform/message";
import { editedFields } from "@/lib/repository/managed";
import { editedChannel, storedSkill, waitingIds } from "@/lib/repository/skill-standing";
import { requireVersion } from "@/lib/skills/find-skill";
import type { History, Version } from "@/lib/skills/lineage/lineage";
import { describeVerdict } from "@/lib/skills/lineage/verdict";
import type { Planning } from "./planning";
import type { SkillFolder } from "./read-request";

/** `equal` is the stored version that the files are. `fields` are the skill's own that would change. */
export type Difference = { movesVersion: boolean; equal: Version | undefined; fields: string[] };

export const pulledHash = ({ request }: Planning, { path }: SkillFolder): string | undefined =>
  request.pulled[`${path}/skill.json`];

/** Whether the files were pulled from the skill as it is now. Its skill.json names the version, by its stamp. */
async function isAsPulled(planning: Planning, folder: SkillFolder, { skill }: History): Promise<boolean> {
  const { services, world } = planning;
  const pulled = pulledHash(planning, folder);
  // A pull from before the last apply says nothing of edits since.
  if (!pulled || pulled === world.managed.get(`skill/${skill.key}`)?.baseline.pulled) return false;
  const write = folderWriter(services);
  for (const channel of ["stable", "staging", "draft"] as const) {
    const row = skill[channel] && (await requireVersion(services.db, skill, { channel }));
    const isCurrent = row && (channel === "stable" || row.baseVersion === (skill.stable?.version ?? null));
    if (
      isCurrent &&
      pulled === hash("sha256", write(skill, row, folder.path).get("skill.json") as Uint8Array)
    )
      return true;
  }
  return false;
}

/** What the files would replace that their authors may not know of. */
export async function findSkillConflict(
  planning: Planning,
  folder: SkillFolder,
  history: History,
  { movesVersion, equal, fields }: Difference,
): Promise<Message | undefined> {
  const { skill, versions } = history;
  const managed = planning.world.managed.get(`skill/${skill.key}`);
  const applied = managed?.baseline.versions?.applied;
  if (movesVersion && equal?.verdict && equal.id === applied)
    return say("repository.version_refused", {
      version: equal.version,
      verdict: describeVerdict(equal.verdict),
    });

  const isSeen = await isAsPulled(planning, folder, history);
  const edited = (what: Message): Message => say("repository.edited", { what, hasApply: Boolean(managed) });
  const isFromFiles = (id: string | null): boolean =>
    versions.some((each) => each.id === id && (isFromFolder(each) || each.source.startsWith(IMPORT_PREFIX)));
  const isStranger = !managed && !pulledHash(planning, folder);
  if (!isSeen) {
    const lost = managed ? editedFields(planning.services, storedSkill(skill), managed.baseline) : fields;
    const stake = lost.filter((field) => fields.includes(field));
    if (stake.length > 0 && isStranger) return say("repository.unmanaged", { kind: "skill" });
    if (stake.length > 0) return edited(say("repository.edited_fields", { names: stake }));
  }
  if (!movesVersion) return undefined;

  // Files that were pushed, or loaded from the server's folder, may move into a repository.
  const known = managed?.baseline.versions ?? {
    applied: "",
    stable: [null, ...(isStranger && isFromFiles(skill.stableId) ? [skill.stableId] : [])],
    waiting: waitingIds(skill).filter(
      (id) => isFromFiles(id) || id < (skill.stableId ?? "") || (isSeen && !skill.stableId),
    ),
  };
  const channel = editedChannel(skill, isSeen ? { ...known, stable: [skill.stableId] } : known);
  const edit = channel && versions.find(({ id }) => id === skill[`${channel}Id`]);
  if (!edit || edit === equal) return undefined;
  if (isStranger) return say("repository.unmanaged", { kind: "skill" });
  return edited(
    say("repository.edited_version", { createdBy: edit.createdBy, version: edit.version, channel }),
  );
}
