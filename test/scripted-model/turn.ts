export type ScriptedCall = {
  name: string;
  /** A string is sent as it is, so it can be broken JSON. */
  arguments?: unknown;
  id?: string;
  /** More fields for the call, such as Gemini's `extra_content`. */
  extra?: object;
};

/** One answer of the model. */
export type Turn = {
  text?: string;
  calls?: ScriptedCall[];
  /** `reasoning_content` in Chat Completions, and a reasoning item in the Responses API. */
  reasoning?: string;
  finish?: string;
  /** In place of the usual count, as its API words it. Null leaves it out. */
  usage?: object | null;
  /** Answers with this HTTP error instead. */
  error?: { status: number; message?: string; param?: string; headers?: Record<string, string> };
  /** `cut_off` ends with no finish reason, `stall` goes silent after the text, and `no_index` leaves that out of deltas. */
  fault?: "cut_off" | "stall" | "no_index";
};

export type SpokenCall = { id: string; name: string; text: string; extra?: object };

/** A turn in one API's two forms. */
export type Spoken = { whole: object; events: object[]; ending: object[] };

export const SCRIPTED_USAGE = { input: 100, output: 10 };

export function inPieces(text = ""): string[] {
  return text.match(/.{1,8}/gsu) ?? [];
}
