import type { ConversationView, TurnView } from "@/lib/playground/conversation-view";
import type { PlaygroundEvent } from "@/lib/playground/watcher";

function withText(turn: TurnView, delta: string): TurnView {
  const round = turn.rounds.at(-1);
  return round ? { ...turn, rounds: turn.rounds.with(-1, { ...round, text: round.text + delta }) } : turn;
}

export function applyEvent(
  view: ConversationView | undefined,
  event: PlaygroundEvent,
): ConversationView | undefined {
  if (event.type === "conversation") return event.conversation;
  const turns = view?.panes[event.pane];
  const last = turns?.at(-1);
  if (!view || !turns || !last) return view;
  const turn = event.type === "turn" ? event.turn : withText(last, event.delta);
  return { ...view, panes: view.panes.with(event.pane, turns.with(-1, turn)) };
}
