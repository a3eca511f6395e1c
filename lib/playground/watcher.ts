import type { ConversationView, TurnView } from "./conversation-view";

export type PlaygroundEvent =
  | { type: "conversation"; conversation: ConversationView }
  /** Replaces the pane's last turn. */
  | { type: "turn"; pane: number; turn: TurnView }
  /** Adds to the last round of the pane's last turn. */
  | { type: "text"; pane: number; delta: string };

export type Watcher = { signal?: AbortSignal; tell?: (event: PlaygroundEvent) => void };

/** Work that an actor has been allowed. Calling it does the work, and gives the conversation as it then stands. */
export type Play = (watcher?: Watcher) => Promise<ConversationView>;
