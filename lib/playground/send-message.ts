import { v7 as uuid } from "uuid";
import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { rule, sayAt } from "@/lib/platform/message";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import { agentCaller } from "@/lib/routing/agent-caller";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { Conversation, Turn } from "./conversation";
import { conversationIdSchema, createConversation } from "./conversation-store";
import { holdConversation } from "./hold-conversation";
import { type PaneRun, playPanes } from "./play-panes";
import { type PaneSetup, type Setup, setupSchema } from "./setup";
import type { Play } from "./watcher";

export const MAX_TURNS = 100;
export const MAX_MESSAGE_CHARACTERS = 100_000;

function checkRoles({ keyring }: RuntimeServices, { agent, roles }: Setup): void {
  const given = agentCaller(keyring, agent, "all").roles;
  const unknown = roles.find((role) => !given.includes(role));
  if (unknown === undefined) return;
  throw invalidInput([sayAt("roles", "playground.unknown_role", { agent, role: unknown })]);
}

function checkRoom({ setup, panes }: Conversation, wanted: Setup): void {
  const turns = panes[0]?.turns ?? [];
  if (setup.agent !== wanted.agent || panes.length !== wanted.panes.length) {
    throw new Refusal(409, "playground.setup_changed");
  }
  if (turns.length >= MAX_TURNS) {
    throw new Refusal(409, "playground.too_many_turns", { max: MAX_TURNS });
  }
  if (turns.at(-1)?.end.status === "waiting") {
    throw new Refusal(409, "playground.call_waiting");
  }
}

function addTurns({ panes, setup }: Conversation, message: string): PaneRun[] {
  return panes.map(({ turns, state }, index) => {
    const own = setup.panes[index] as PaneSetup;
    const turn: Turn = {
      ...own,
      message,
      roles: setup.roles,
      rounds: [],
      by_hand: [],
      end: { status: "running" },
    };
    turns.push(turn);
    return { index, start: { messages: [...(state?.messages ?? []), { role: "user", content: message }] } };
  });
}

export const sendMessage = verb({
  access: "skills:run",
  scope: { agent: "agent" },
  input: z.strictObject({
    id: conversationIdSchema.optional().describe("Left out, a conversation is started."),
    message: plainText(MAX_MESSAGE_CHARACTERS).min(1, rule("playground.no_message")),
    ...setupSchema.shape,
  }),
  run: (services: RuntimeServices, actor, { id: given, message, ...setup }): Play => {
    checkRoles(services, setup);
    return async (watcher = {}) => {
      const id = given ?? uuid();
      if (!given) {
        const panes = setup.panes.map(() => ({ turns: [] }));
        await createConversation(services, actor, {
          id,
          setup,
          panes,
          pool: [],
        });
      }
      return holdConversation(services, actor, id, (conversation, store) => {
        checkRoom(conversation, setup);
        conversation.setup = setup;
        return playPanes(services, actor, conversation, addTurns(conversation, message), {
          ...watcher,
          store,
        });
      });
    };
  },
});
