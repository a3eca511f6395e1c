import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { type Caller, signedInAs } from "@/lib/access/caller";
import { demandMember } from "@/lib/access/teams/membership";
import { Refusal } from "@/lib/platform/refusal";
import { agentCaller } from "@/lib/routing/agent-caller";
import type { RoutingServices } from "@/lib/routing/services";
import type { Conversation, Turn } from "./conversation";
import { conversationIdSchema } from "./conversation-store";

const indexSchema = z.coerce.number().int().min(0);

export const turnPlaceSchema = z.object({
  id: conversationIdSchema,
  pane: indexSchema.default(0).describe("0 or 1."),
  turn: indexSchema.optional().describe("From 0. By default the last."),
});

export type TurnPlace = { pane: number; turn?: number };

export function findTurn({ panes }: Conversation, { pane, turn = -1 }: TurnPlace): Turn {
  const found = panes[pane]?.turns.at(turn);
  if (!found) throw new Refusal(404, "playground.no_such_turn");
  return found;
}

/** The agent, for the operator as its user. Panes share no memory, and no count of failures. */
export function paneCaller(
  { keyring }: RoutingServices,
  actor: Actor,
  conversation: Conversation,
  place: TurnPlace,
): Caller {
  const caller = agentCaller(keyring, conversation.setup.agent, findTurn(conversation, place).roles);
  // They may have left its team since the conversation began.
  demandMember(actor, caller.agent);
  return {
    ...caller,
    operator: { role: actor.role, teams: actor.teams },
    userId: actor.name,
    ...signedInAs(actor),
    conversationId: `playground-${conversation.id}-${place.pane + 1}`,
  };
}
