import type { Channel } from "@/lib/skills/document";
import type { SkillRow } from "@/lib/skills/find-skill";
import type { Stored } from "./kinds/kind";
import type { KnownVersions } from "./managed";

export type SkillFields = {
  allowed_agents: string[];
  allowed_roles: string[];
  team: string;
  shared_with: string[];
  state: SkillRow["state"];
};

/** What belongs to the skill, and to no version. */
export function storedSkill(skill: SkillRow): Stored & { fields: SkillFields } {
  const fields = {
    allowed_agents: skill.allowedAgents.toSorted(),
    allowed_roles: skill.allowedRoles.toSorted(),
    team: skill.team,
    shared_with: skill.sharedWith.toSorted(),
    state: skill.state,
  };
  return { fields, secrets: new Map() };
}

export function waitingIds({ stableId, stagingId, draftId }: SkillRow): string[] {
  return [stagingId, draftId].flatMap((id) => (id && id !== stableId ? id : []));
}

/** The channel that holds the latest work that did not come from the repository. */
export function editedChannel(skill: SkillRow, known: KnownVersions): Channel | undefined {
  const isNews = (id: string | null): boolean =>
    id !== null && id !== skill.stableId && id !== known.applied && !known.waiting.includes(id);
  const edits = (["draft", "staging", "stable"] as const).filter((channel) =>
    channel === "stable" ? !known.stable.includes(skill.stableId) : isNews(skill[`${channel}Id`]),
  );
  // Ids are in order of time.
  return edits.toSorted((a, b) => (String(skill[`${a}Id`]) < String(skill[`${b}Id`]) ? 1 : -1))[0];
}
