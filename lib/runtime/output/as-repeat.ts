import type { CallResult } from "@/lib/calls/call";

const NOTICE =
  "This call repeats the one before it, so it was not run again. first_answer is that call's answer.";

const OPENING = `{"repeated":${JSON.stringify(NOTICE)},"first_answer":`;

export function repeatedMessage(message: string): string {
  return `${OPENING}${message}}`;
}

/** An earlier call's result, as the answer to one that only repeats it. */
export function asRepeat({ answer, message }: CallResult): CallResult {
  return { answer: { ...answer, repeated: true }, message: repeatedMessage(message) };
}

/** The tool message without the notice of a repeat. */
export function firstMessage({ answer, message }: CallResult): string {
  return answer.repeated ? message.slice(OPENING.length, -1) : message;
}
