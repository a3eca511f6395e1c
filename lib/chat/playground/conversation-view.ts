import { z } from "zod";
import type { CallView } from "@/lib/calls/get-call";
import { mapSpan } from "@/lib/calls/map-span";
import type { OfferedSkill } from "@/lib/chat/events";
import type { Scrub } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/text";
import type { Conversation, Round, Turn } from "./conversation";
import { maskerFor } from "./masks";
import { type Setup, setupSchema } from "./setup";

const TITLE_CHARACTERS = 80;

export type TurnView = Omit<Turn, "rounds"> & { rounds: Omit<Round, "request" | "offered">[] };

/** What the page shows, with sensitive values masked. The inspector asks for the rest of a turn. */
export type ConversationView = {
  id: string;
  title: string;
  setup: Setup;
  panes: TurnView[][];
  busy: boolean;
};

export const conversationViewSchema = z.object({
  id: z.string(),
  title: z.string(),
  setup: setupSchema.describe("That of the last message."),
  panes: z.array(z.array(z.unknown())).describe("For each pane, its turns: message, rounds, calls and end."),
  busy: z.boolean().describe("A turn is running."),
});

/** An explanation quotes words of the message. */
export function maskOffer<Offer extends Pick<OfferedSkill, "explanation">>(offer: Offer, mask: Scrub): Offer {
  const { explanation } = offer;
  if (!explanation) return offer;
  const clause = mask(explanation.clause);
  return { ...offer, explanation: { ...explanation, clause, words: mask(explanation.words) } };
}

/** The log masks what a call's own skill marks. This adds what the conversation's other calls have marked. */
function maskCall(call: CallView, mask: Scrub): CallView {
  const { input, output, message, trace, writes, error } = call;
  return {
    ...call,
    input: mask(input),
    output: output && mask(output),
    message: mask(message),
    error: error && { ...error, message: mask(error.message) },
    writes: writes?.map((write) => ({ ...write, params: mask(write.params) })),
    trace: { ...trace, steps: trace.steps.map((span) => mapSpan(span, mask)) },
    user_request: undefined,
  };
}

export function turnView(turn: Turn, mask: Scrub): TurnView {
  const { message, rounds, ranking, by_hand } = turn;
  return {
    ...turn,
    message: mask(message),
    rounds: rounds.map(({ mode, available, tokens, usage, text, calls }) => ({
      mode,
      available,
      tokens,
      usage,
      text: mask(text),
      calls: calls.map(({ call, ...named }) => ({ ...named, call: call && maskCall(call, mask) })),
    })),
    ranking: ranking && { ...ranking, skills: ranking.skills.map((skill) => maskOffer(skill, mask)) },
    by_hand: by_hand.map((call) => maskCall(call, mask)),
  };
}

export function titleOf({ panes, masks }: Conversation): string {
  const message = maskerFor(masks)(panes[0]?.turns[0]?.message ?? "");
  return shorten(message.replace(/\s+/g, " "), TITLE_CHARACTERS);
}

export function conversationView(conversation: Conversation, busy: boolean): ConversationView {
  const { id, setup, panes, masks } = conversation;
  const mask = maskerFor(masks);
  return {
    id,
    title: titleOf(conversation),
    setup,
    panes: panes.map(({ turns }) => turns.map((turn) => turnView(turn, mask))),
    busy,
  };
}
