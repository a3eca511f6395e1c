import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { verb } from "@/lib/access/verb";
import { saveSkill } from "@/lib/authoring/save-skill";
import { startEdit } from "@/lib/authoring/start-edit";
import { evaluationIdSchema } from "@/lib/evaluations/evaluation-row";
import { Refusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { etagOf, requireSkill, type SkillRow } from "@/lib/skills/find-skill";
import { getImprovement } from "./get-improvement";
import { bestWording, openState, type State } from "./state";
import { reword, wordingOf } from "./wording";

/** Makes the proposal's changes to the skill's draft, or else to stable. Gives the draft's version. */
export async function draftProposal(
  services: RuntimeServices,
  actor: Actor,
  state: State,
  skill: SkillRow,
): Promise<string> {
  const wording = state.outcome === "better" ? bestWording(state) : undefined;
  if (!wording) throw new Refusal(409, "improve.no_proposal");
  const { definition, lineage } = await startEdit(services.db, skill);
  const document = reword(definition, wordingOf(state.skill.stable.definition), wording);
  return (await saveSkill(services, actor, { name: skill.name, document, lineage, if_match: etagOf(skill) }))
    .version;
}

export const saveProposal = verb({
  access: "skills:edit",
  scope: { improvement: "id" },
  input: z.object({ id: evaluationIdSchema }),
  run: async (services: RuntimeServices, actor, { id }) => {
    const { db, vault } = services;
    const row = await db.improvement.findUnique({ where: { id } });
    if (!row) throw new Refusal(404, "improve.not_found");
    const state = openState(services, row);
    const draft = await draftProposal(services, actor, state, await requireSkill(db, row.skill));
    await db.improvement.update({ where: { id }, data: { sealedState: vault.seal({ ...state, draft }) } });
    return getImprovement(services, actor, { id });
  },
});
