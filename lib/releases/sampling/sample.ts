import type { Caller } from "@/lib/access/caller";
import type { Exchange } from "@/lib/connectors/shadow/exchange";
import type { Json } from "@/lib/platform/json";
import type { Remembered } from "@/lib/runtime/memory";
import type { PlacedDraw } from "@/lib/runtime/sandbox/protocol";

/** A live call, with all that it takes to run another version on it. */
export type Sample = {
  caller: Caller;
  sent: unknown;
  input: Json;
  /** Missing when it failed. */
  output?: Json;
  /** The conversation's memory before the call. */
  remembered: [string, Remembered][];
  tape: Exchange[];
  draws?: PlacedDraw[];
  hadBadArguments?: boolean;
  /** Its call was not private. */
  isPlain?: boolean;
};
