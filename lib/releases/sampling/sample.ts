import type { Caller } from "@/lib/access/caller";
import type { Exchange } from "@/lib/connectors/shadow/exchange";
import type { Json, JsonObject } from "@/lib/platform/json";
import type { Frame } from "@/lib/runtime/frame";
import type { Remembered } from "@/lib/runtime/memory";
import type { PlacedDraw } from "@/lib/runtime/sandbox/protocol";

/** What a run left behind, apart from its writes. `output` is missing when it failed. */
export type Products = { output?: Json; memory: JsonObject; artifacts: Json[] };

/** A live call, with all that it takes to run another version on it. */
export type Sample = Products & {
  caller: Caller;
  sent: unknown;
  input: Json;
  /** The conversation's memory before the call. */
  remembered: [string, Remembered][];
  tape: Exchange[];
  draws?: PlacedDraw[];
  hadBadArguments?: boolean;
  sensitive: Json[];
};

export function productsOf(frame: Frame, output: Json | undefined): Products {
  const files = [...(frame.artifacts?.values() ?? [])];
  return {
    output,
    memory: frame.memory.remembered(),
    artifacts: files.map(({ name, mediaType, bytes }) => ({
      name,
      media_type: mediaType,
      content: bytes.toString(),
    })),
  };
}
