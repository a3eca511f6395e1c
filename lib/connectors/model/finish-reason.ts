const ENDINGS = {
  stop: "stop tool_calls tool_call function_call tool_use end_turn stop_sequence eos eos_token end complete completed finished normal",
  length: "length max_tokens model_length max_output_tokens model_context_window_exceeded",
  content_filter: "content_filter sensitive safety recitation refusal blocklist prohibited_content spii",
} as const;

export type Ending = keyof typeof ENDINGS;

/** Providers add reasons of their own, most of them for an answer that broke off. So one that is unknown has no ending. */
export function endingOf(reason: string | null | undefined): Ending | undefined {
  // As in "content_filter: RECITATION".
  const [word = ""] = String(reason ?? "")
    .toLowerCase()
    .split(":");
  return (Object.keys(ENDINGS) as Ending[]).find((ending) => ENDINGS[ending].split(" ").includes(word));
}
