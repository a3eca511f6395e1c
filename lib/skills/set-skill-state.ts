import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { demandMember } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { SKILL_STATES, type SkillState } from "./document";
import { requireSkill, type SkillRow } from "./find-skill";
import { refuseIfMerged } from "./redirect";
import { applyEvent } from "./rollouts/apply-event";
import { type Place, placeKey } from "./served/collide";

const ACTIONS = { active: "skill.enabled", disabled: "skill.disabled", archived: "skill.archived" } as const;

export async function changeState(change: Change, skill: SkillRow, state: SkillState): Promise<void> {
  const { tx, actor, at, revision, audit } = change;
  if (skill.state === state) return;
  demandMember(actor, skill);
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

/** An archived skill holds no address, so another may have taken it. */
async function refuseIfAddressTaken({ tx }: Change, skill: SkillRow): Promise<void> {
  if (skill.kind === "tool" || !skill.stableId) return;
  const rows = await tx.skill.findMany({
    where: { kind: skill.kind, state: { not: "archived" }, stableId: { not: null } },
    select: { name: true, kind: true, address: true },
  });
  const rival = rows.find((row) => placeKey(row as Place) === placeKey(skill as Place));
  if (rival) throw new Refusal(409, "skill.address_taken", { name: rival.name, address: skill.address });
}

export const setSkillState = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: z.strictObject({ name: nameSchema, state: z.enum(SKILL_STATES) }),
  run: (platform: Platform, actor, { name, state }) =>
    commitChange(platform, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      if (skill.state === "archived" && state !== "archived") await refuseIfAddressTaken(change, skill);
      await changeState(change, skill, state);
      return { name: skill.name, state };
    }),
});
