import type { BenchDice } from "@/bench/gate/bench-dice";

export type Call = {
  input: Record<string, unknown>;
  /** What the files connection holds before the call, by path. */
  files?: Record<string, string>;
  /** What the conversation holds under the subject's `memoryKey` before the call. */
  remembered?: object;
};

/** Stores a text file as the calling agent's artifact, and gives its id. */
export type Upload = (text: string) => Promise<string>;

/** A skill to mutate, and its traffic. At least three calls in four must succeed. */
export type Subject = {
  name: string;
  /** The skills that it calls. */
  nested?: string[];
  memoryKey?: string;
  /** Random text that is neither a UUID nor a time. */
  random?: RegExp;
  call(dice: BenchDice, upload: Upload): Call | Promise<Call>;
};
