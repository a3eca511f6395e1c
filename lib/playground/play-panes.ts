import type { Actor } from "@/lib/access/actor";
import { clearToRun, clearToWrite } from "@/lib/authoring/checks/clear-for-release";
import type { ChatMessage, LoopState } from "@/lib/chat/events";
import { runLoop } from "@/lib/chat/run-loop";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { Conversation, Pane, Turn } from "./conversation";
import { conversationView, hidesText, turnView } from "./conversation-view";
import { paneCaller } from "./find-turn";
import { followLoop } from "./follow-loop";
import type { Save } from "./hold-conversation";
import { rankSkills } from "./rank-skills";
import type { Watcher } from "./watcher";

export type PaneRun = { index: number; start: { messages: ChatMessage[] } | { resume: LoopState } };

type Stage = Watcher & { actor: Actor; conversation: Conversation; save: () => Promise<void> };

async function playPane(services: RuntimeServices, stage: Stage, { index, start }: PaneRun): Promise<void> {
  const { actor, conversation, signal, tell, save } = stage;
  const pane = conversation.panes[index] as Pane;
  const turn = pane.turns.at(-1) as Turn;
  const caller = paneCaller(services, actor, conversation, { pane: index });
  const record = followLoop(services, caller, conversation, pane);
  for await (const event of runLoop(services, {
    ...start,
    caller,
    signal,
    mode: turn.mode,
    channel: turn.channel,
    runMode: index > 0 ? "dry_playground" : "playground",
    clearToRun: (definition) => {
      clearToRun(services, actor, definition);
      if (index === 0) clearToWrite(services, definition);
    },
  })) {
    await record(event);
    if (event.type === "text") {
      if (!hidesText(conversation)) tell?.({ type: "text", pane: index, delta: event.delta });
      continue;
    }
    if (event.type === "failed" && event.error.kind === "no_model") {
      turn.ranking = await rankSkills(services, caller, turn);
    }
    // A call may have changed something, so it is kept at once, in case the server stops.
    if (event.type === "call_ended") await save();
    tell?.({ type: "turn", pane: index, turn: turnView(turn, hidesText(conversation)) });
  }
}

/** Runs the model loop for the last turn of these panes, side by side. */
export async function playPanes(
  services: RuntimeServices,
  actor: Actor,
  conversation: Conversation,
  runs: PaneRun[],
  { signal, tell, store }: Watcher & { store: Save },
): Promise<void> {
  const deletion = new AbortController();
  const save = async (): Promise<void> => {
    if (!(await store())) deletion.abort();
  };
  await save();
  tell?.({ type: "conversation", conversation: conversationView(conversation, true) });
  const stopped = AbortSignal.any(signal ? [signal, deletion.signal] : [deletion.signal]);
  const stage = { actor, conversation, signal: stopped, tell, save };
  // Both panes must be over before the conversation is let go.
  const outcomes = await Promise.allSettled(runs.map((run) => playPane(services, stage, run)));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}
