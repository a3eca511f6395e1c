import { inPieces, SCRIPTED_USAGE, type Spoken, type SpokenCall, type Turn } from "./turn";

export function speakChat(turn: Turn, calls: SpokenCall[]): Spoken {
  const { text, reasoning, finish, fault } = turn;
  const { input, output } = SCRIPTED_USAGE;
  const { usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output } } = turn;
  const finish_reason = finish ?? (calls.length > 0 ? "tool_calls" : "stop");
  const toolCall = ({ id, name, extra }: SpokenCall, given: string): object => ({
    id,
    type: "function",
    function: { name, arguments: given },
    ...extra,
  });
  const message = {
    role: "assistant",
    content: text ?? null,
    reasoning_content: reasoning,
    tool_calls: calls.length > 0 ? calls.map((call) => toolCall(call, call.text)) : undefined,
  };
  const deltas = [
    { role: "assistant" },
    ...inPieces(reasoning).map((reasoning_content) => ({ reasoning_content })),
    ...inPieces(text).map((content) => ({ content })),
    ...calls.flatMap((call, index) =>
      [toolCall(call, ""), ...inPieces(call.text).map((piece) => ({ function: { arguments: piece } }))].map(
        (part) => ({ tool_calls: [fault === "no_index" ? part : { index, ...part }] }),
      ),
    ),
  ];
  return {
    whole: {
      choices: [{ index: 0, message, finish_reason: fault === "cut_off" ? null : finish_reason }],
      usage,
    },
    events: deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    ending: [{ choices: [{ index: 0, delta: {}, finish_reason }] }, { choices: [], usage }],
  };
}
