import type { SkillDefinition, SkillState } from "@/lib/skills/document";

/** With a `successor`, it is a deprecated skill's redirect, and no stored version. */
export type Release = { version: string; definition: SkillDefinition; successor?: string; merged?: true };

export type CatalogueSkill = {
  name: string;
  state: SkillState;
  team: string;
  sharedWith: string[];
  allowedAgents: string[];
  allowedRoles: string[];
  stable: Release | undefined;
  /** Of the sample workspace, whose skills and agents see only each other. */
  isSample?: boolean;
};

export type PublishedSkill = CatalogueSkill & { stable: Release };
