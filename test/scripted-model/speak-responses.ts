import { inPieces, SCRIPTED_USAGE, type Spoken, type SpokenCall, type Turn } from "./turn";

export function speakResponses(turn: Turn, calls: SpokenCall[]): Spoken {
  const { text, reasoning, finish, fault } = turn;
  const { input, output } = SCRIPTED_USAGE;
  const content = [{ type: "output_text", text, annotations: [] }];
  const status = finish ? "incomplete" : "completed";
  const response = {
    object: "response",
    status,
    incomplete_details: finish && { reason: finish === "length" ? "max_output_tokens" : finish },
    output: [
      ...(reasoning ? [{ type: "reasoning", id: "rs_1", summary: [], encrypted_content: reasoning }] : []),
      ...(text ? [{ type: "message", id: "msg_1", role: "assistant", status, content }] : []),
      ...calls.map((call) => ({
        type: "function_call",
        call_id: call.id,
        name: call.name,
        arguments: call.text,
      })),
    ],
    usage:
      turn.usage === undefined
        ? { input_tokens: input, output_tokens: output, total_tokens: input + output }
        : turn.usage,
  };
  return {
    whole: fault === "cut_off" ? { ...response, status: "in_progress" } : response,
    events: [
      { type: "response.created", response: { status: "in_progress", output: [] } },
      ...inPieces(text).map((delta) => ({ type: "response.output_text.delta", delta })),
    ],
    ending: [{ type: `response.${status}`, response }],
  };
}
