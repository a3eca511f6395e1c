import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { SKILL_STATES, type SkillState } from "./document";
import { requireSkill, type SkillRow } from "./find-skill";
import { refuseIfMerged } from "./redirect";
import { applyEvent } from "./rollouts/apply-event";

const ACTIONS = { active: "skill.enabled", disabled: "skill.disabled", archived: "skill.archived" } as const;

export async function changeState(change: Change, skill: SkillRow, state: SkillState): Promise<void> {
  const { tx, actor, at, revision, audit } = change;
  if (skill.state === state) return;
  if (state === "active") refuseIfMerged(skill);
  // Nobody could call it meanwhile, so it is no zombie for having been silent.
  const liveSince = state === "active" && skill.stableId ? at : undefined;
  await tx.skill.update({ where: { id: skill.id }, data: { state, liveSince, revision, updatedAt: at } });
  if (state === "archived") await applyEvent(change, skill, { type: "archived" });
  if (skill.state === "archived") {
    await tx.zombieDecision.updateMany({
      where: { skillId: skill.id, action: "archive", undoneAt: null },
      data: { undoneAt: at, undoneBy: actor.name },
    });
  }
  audit({ action: ACTIONS[state], subject: skill.name, before: { state: skill.state }, after: { state } });
}

export const setSkillState = verb({
  access: "skills:publish",
  input: z.strictObject({ name: nameSchema, state: z.enum(SKILL_STATES) }),
  run: (platform: Platform, actor, { name, state }) =>
    commitChange(platform, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      await changeState(change, skill, state);
      return { name: skill.name, state };
    }),
});
