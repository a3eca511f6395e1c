import { commitChange } from "@/lib/access/commit-change";
import { sharedWithField, teamField } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { changeAccess, changeOwnership } from "@/lib/skills/change-access";
import { documentSchema } from "@/lib/skills/document";
import { requireSkill } from "@/lib/skills/find-skill";
import { summarise } from "@/lib/skills/list-skills";
import { guardEdit } from "./guard-edit";

/** The part of saving that sets who may use a skill, and whose it is. Alone, it leaves no draft behind. */
export const saveAccess = verb({
  access: "skills:grant",
  scope: { skill: "name" },
  input: documentSchema.pick({ name: true, allowed_agents: true, allowed_roles: true }).extend({
    team: teamField,
    shared_with: sharedWithField,
    ...ifMatchField,
  }),
  run: (platform: Platform, actor, { name, if_match, ...lists }) =>
    commitChange(platform, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      if (typeof if_match === "string") guardEdit(skill, { name, if_match });
      else guardFields(say("subject.named", { name }), summarise(skill), if_match);
      await changeOwnership(change, await changeAccess(change, skill, lists), lists);
      return { name };
    }),
});
