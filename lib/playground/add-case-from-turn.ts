import { verb } from "@/lib/access/verb";
import { caseFields, caseSchema, known, MAX_EARLIER_MESSAGES } from "@/lib/evaluations/cases/case";
import { storeCases } from "@/lib/evaluations/cases/case-store";
import { nameSkills } from "@/lib/evaluations/cases/name-skills";
import { parseInput, Refusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { callsOf, type Turn } from "./conversation";
import { readConversation } from "./conversation-store";
import { hidesText } from "./conversation-view";
import { findTurn, turnPlaceSchema } from "./find-turn";

function spokenIn({ message, rounds }: Turn): { role: string; content: string }[] {
  const answer = rounds.at(-1)?.text.trim();
  return [{ role: "user", content: message }, ...(answer ? [{ role: "assistant", content: answer }] : [])];
}

export const addCaseFromTurn = verb({
  access: "skills:edit",
  scope: { skill: "skill" },
  input: turnPlaceSchema.extend({
    skill: caseFields.skill.optional().describe("What should have been called. By default, what was first."),
  }),
  run: async (services: RuntimeServices, actor, { id, skill, ...place }) => {
    const { conversation } = await readConversation(services, actor, id);
    // Revealing shows it to its owner, and a case is shown to everyone.
    if (hidesText({ ...conversation, isRevealed: false })) throw new Refusal(422, "case.private");
    const turn = findTurn(conversation, place);
    const turns = conversation.panes[place.pane]?.turns ?? [];
    const called = callsOf(turn).find((call) => services.catalogue.find(call.skill))?.skill ?? null;
    const made = parseInput(caseSchema, {
      request: turn.message,
      messages: turns.slice(0, turns.indexOf(turn)).flatMap(spokenIn).slice(-MAX_EARLIER_MESSAGES),
      skill: skill === undefined ? called : skill,
    });
    return storeCases(
      services,
      actor,
      nameSkills(services.catalogue, [known("playground", made)], () => "skill"),
    );
  },
});
