import { randomBytes } from "node:crypto";
import type { ChatMessage } from "@/lib/chat/events";
import { textOf } from "@/lib/chat/history";

const BLANKS = 32;
const BLANK_REFERENCE = new RegExp(`\\n[ \\t]{${BLANKS}}$`);

/** An answer that reads like no other. `aliases` leads from the new ids of its tool calls to the model's own. */
export type Marked = { message: ChatMessage; addedText: string; aliases?: Record<string, string> };

/** The reference at the end of an answer in JSON, or nothing. */
export function blankReferenceIn(text: string): string {
  return BLANK_REFERENCE.exec(text.slice(-BLANKS - 1))?.[0] ?? "";
}

/** Only what a client sends back can tell its conversation from another, so this adds something random to that. */
export function tellApart(message: ChatMessage, isJson: boolean): Marked {
  if (message.tool_calls) {
    const aliases: Record<string, string> = {};
    const tool_calls = message.tool_calls.map((call) => {
      const id = `call_${randomBytes(12).toString("hex")}`;
      aliases[id] = call.id;
      return { ...call, id };
    });
    return { message: { ...message, tool_calls }, addedText: "", aliases };
  }
  // JSON may end in nothing but white space.
  const addedText = isJson
    ? `\n${[...randomBytes(BLANKS)].map((byte) => (byte % 2 ? " " : "\t")).join("")}`
    : `\n\n(Reference ${randomBytes(4).toString("hex")})`;
  return { message: { ...message, content: textOf(message) + addedText }, addedText };
}
