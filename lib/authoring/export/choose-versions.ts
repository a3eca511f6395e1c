import { nameFolders } from "@/lib/formats/export/name-folders";
import type { WithheldState } from "@/lib/formats/folder/read-state";
import type { Transaction } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import { CHANNELS, type Channel } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";

export type ChosenVersion = {
  folderName: string;
  versionId: string;
  allowed_agents: string[];
  allowed_roles: string[];
  state?: WithheldState;
};

type Choice = { names?: string[]; channel: Channel };

/** The skills to export, by folder. Unless they are named, those that are archived or samples are left out. */
export async function chooseVersions(db: Transaction, { names, channel }: Choice): Promise<ChosenVersion[]> {
  const skills = await db.skill.findMany({ orderBy: { key: "asc" } });
  const keys = new Set(skills.map(({ key }) => key));
  const unknown = names?.find((name) => !keys.has(skillKey(name)));
  if (unknown) throw new Refusal(404, `No skill named "${unknown}".`);

  const wanted = names && new Set(names.map(skillKey));
  const folders = nameFolders(skills.map(({ name }) => name));
  const at = CHANNELS.indexOf(channel);
  const preferred = [...CHANNELS.slice(at), ...CHANNELS.slice(0, at).reverse()];
  return skills
    .filter(({ key, state, isSample }) => wanted?.has(key) ?? (state !== "archived" && !isSample))
    .flatMap((skill) => {
      const versionId = preferred.map((each) => skill[`${each}Id`]).find(Boolean);
      if (!versionId) return [];
      const unpublished = skill.stableId ? undefined : "unpublished";
      return {
        folderName: folders.get(skill.name) as string,
        versionId,
        allowed_agents: skill.allowedAgents.toSorted(),
        allowed_roles: skill.allowedRoles.toSorted(),
        state: skill.state === "active" ? unpublished : skill.state,
      };
    });
}
