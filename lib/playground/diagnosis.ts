import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import type { OfferedSkill } from "@/lib/chat/events";
import { explanationSchema } from "@/lib/routing/search/explain";
import type { Hidden } from "@/lib/routing/visibility";
import { findBuiltIn, PICK_SKILLS_NAME } from "@/lib/runtime/built-ins/built-in-tools";
import { callsOf, type Turn } from "./conversation";

export const diagnosisSchema = z.object({
  verdict: z.enum(["called", "not_chosen", "hidden", "ranked_low", "not_searched", "not_offered"]),
  message: z.string(),
  explanation: explanationSchema.optional().describe("What search saw in the skill."),
});

export type Diagnosis = z.output<typeof diagnosisSchema>;

const HOW_IT_WAS_SHOWN: Record<OfferedSkill["as"], string> = {
  tool: "The model had it as a tool",
  listed: "The model saw its name and description",
  result: "The model's search found it",
};

export function offersOf({ rounds, ranking }: Turn): OfferedSkill[] {
  return [...rounds.flatMap(({ offered }) => offered), ...(ranking?.skills ?? [])];
}

function whatHappenedInstead(turn: Turn): string {
  const called = new Set(callsOf(turn).map(({ skill }) => skill));
  const skills = [...called].filter((name) => name !== PICK_SKILLS_NAME && !findBuiltIn(name));
  if (skills.length > 0) return `and called ${skills.join(", ")} instead`;
  return turn.end.status === "finished" ? "and answered with no skill" : "but the turn ended early";
}

/** What the turn's own record says of a skill. Undefined when the skill had no part in it. */
export function diagnoseFromRecord(turn: Turn, name: string): Diagnosis | undefined {
  const call = callsOf(turn).findLast(({ skill }) => skill === name);
  if (call) {
    const outcome = call.error
      ? `failed: ${call.error.message}`
      : `is marked "${call.status.replace("_", " ")}".`;
    return { verdict: "called", message: `Its last call in this turn ${outcome}` };
  }
  const offer = offersOf(turn).findLast((each) => each.name === name);
  if (!offer) return undefined;
  const message = turn.ranking
    ? "It is among the best matches, but no model was there to choose it."
    : `${HOW_IT_WAS_SHOWN[offer.as]}, ${whatHappenedInstead(turn)}. A model chooses by the description, so say there when to use this skill.`;
  return { verdict: "not_chosen", message, explanation: offer.explanation };
}

export function explainHidden(hidden: Hidden, name: string, { agent }: Caller): string {
  switch (hidden.reason) {
    case "archived":
    case "disabled":
      return `It is ${hidden.reason}. Make it active again on its page.`;
    case "unpublished":
      return "It has no version on this channel. Choose Drafts, or publish it.";
    case "not_granted":
      return `It is not granted to ${agent.name}. Grant it on the agent's page.`;
    case "across_sample":
      return "Sample skills are for sample agents alone, and those get no others. Choose another agent.";
    case "successor_hidden":
      return `It is deprecated, and ${agent.name} cannot use its successor, ${hidden.skill}.`;
    case "missing_role": {
      const who = hidden.skill === name ? "It" : `It calls ${hidden.skill}, which`;
      const next = hidden.roles.some((role) => agent.roles.includes(role))
        ? "Tick that role, and send the message again."
        : `Add that role in the settings of ${agent.name}.`;
      return `${who} needs a user with the role ${hidden.roles.join(" or ")}. ${next}`;
    }
  }
}
