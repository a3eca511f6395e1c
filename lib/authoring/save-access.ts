import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { sharedWithField, teamField } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { changeAccess, changeOwnership } from "@/lib/skills/change-access";
import { documentSchema } from "@/lib/skills/document";
import { requireSkill } from "@/lib/skills/find-skill";
import { guardEdit } from "./guard-edit";

/** The part of saving that sets who may use a skill, and whose it is. Alone, it leaves no draft behind. */
export const saveAccess = verb({
  access: "skills:grant",
  scope: { skill: "name" },
  input: documentSchema.pick({ name: true, allowed_agents: true, allowed_roles: true }).extend({
    team: teamField,
    shared_with: sharedWithField,
    if_match: z.string().optional().describe("The ETag that was read. A later change gets 412."),
  }),
  run: (platform: Platform, actor, { name, if_match, ...lists }) =>
    commitChange(platform, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      guardEdit(skill, { name, if_match });
      await changeOwnership(change, await changeAccess(change, skill, lists), lists);
      return { name };
    }),
});
