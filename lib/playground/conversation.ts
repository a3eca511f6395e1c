import type { CallView } from "@/lib/calls/get-call";
import type {
  FinishReason,
  LoopError,
  LoopState,
  OfferedSkill,
  RoundStarted,
  Usage,
} from "@/lib/chat/events";
import type { JsonObject } from "@/lib/platform/json";
import type { Effect } from "@/lib/skills/document";
import type { PackedRequest } from "./request-pool";
import type { PaneSetup, Setup } from "./setup";

/** `call` is as the call log shows it. It is missing while the call runs. */
export type TurnCall = { tool_call_id: string; name: string; call?: CallView };

/** One request to the model, and what came of it. */
export type Round = Pick<RoundStarted, "mode" | "offered" | "available" | "tokens"> & {
  request: PackedRequest;
  text: string;
  usage: Usage | null;
  calls: TurnCall[];
};

export type RankedSkill = OfferedSkill & { description: string; effect: Effect; input_schema: JsonObject };

/** With no model, what search makes of the message. */
export type Ranking = { skills: RankedSkill[]; confident: boolean };

export type TurnEnd =
  | { status: "running" | "waiting" }
  /** The server stopped, or broke, in the middle. There is no state to go on from. */
  | { status: "interrupted" }
  | { status: "finished"; reason: FinishReason }
  | { status: "failed"; error: LoopError };

/** One message of the user's, and all that followed from it in one pane. */
export type Turn = PaneSetup & {
  message: string;
  roles: string[];
  rounds: Round[];
  end: TurnEnd;
  ranking?: Ranking;
  by_hand: CallView[];
};

export type Pane = { turns: Turn[]; state?: LoopState };

/** As it is kept: whole, since the model must get its own history back. */
export type Conversation = { id: string; setup: Setup; panes: Pane[]; pool: string[]; isRevealed?: boolean };

export function callsOf({
  rounds,
  by_hand,
}: Pick<Turn, "by_hand"> & { rounds: Pick<Round, "calls">[] }): CallView[] {
  return [...rounds.flatMap(({ calls }) => calls.flatMap(({ call }) => call ?? [])), ...by_hand];
}

export function canResume({ end }: Pick<Turn, "end">): boolean {
  return end.status === "waiting" || (end.status === "failed" && end.error.kind !== "round_limit");
}
