import type { ChatMode } from "@/lib/access/agents/chat-mode";
import type { Caller } from "@/lib/access/caller";
import type { JsonObject } from "@/lib/platform/json";
import type { Asking } from "@/lib/runtime/open-call";
import type { RunMode } from "@/lib/runtime/run-mode";
import type { Channel, SkillDefinition } from "@/lib/skills/document";
import type { LoopState } from "./events";

export type LoopOptions = {
  /** With no conversation id, the run gets one of its own. */
  caller: Caller;
  /** By default the agent's. */
  mode?: ChatMode;
  /** Stops the model and running reads. A write under way finishes. */
  signal?: AbortSignal;
  /** The caller's own tools. A call of one ends the run, and is never run here. */
  tools?: JsonObject[];
  /** More fields for each request to the model, as Chat Completions names them. */
  parameters?: JsonObject;
  /** Whether the model is asked to stream. True by default. */
  stream?: boolean;
  /** `pause`, the default, ends with a `waiting` event. `tell` has the model say that it waits, and finishes. */
  onApproval?: "pause" | "tell";
  /** `live` by default. In a dry playground, reads still run as they do in the playground. */
  runMode?: Extract<RunMode, "playground" | "dry_playground">;
  /** The first call of a skill ends the run, as one of the caller's own tools would. Nothing is run or recorded. */
  onlyChooses?: true;
  /** For the playground. A skill with no version there falls back: draft to staging, and staging to stable. */
  channel?: Channel;
  /** Asked before a version other than the stable one runs. A Refusal that it throws fails that call. */
  clearToRun?: (definition: SkillDefinition) => void;
  /** Stores the state before a round's writes run, and gives the key under which each of them runs only once. */
  keepRound?: (state: LoopState) => Promise<string>;
  /** For the guard against repeats. `at` is by default the start of each round. */
  asking?: Partial<Asking>;
} & (
  | Pick<LoopState, "messages" | "unanswered_round">
  /** The state of a `waiting` or `failed` event. Decide the waiting calls first, or the run pauses again. */
  | { resume: LoopState }
);
