import { isJsonObject, type Json } from "@/lib/platform/json";
import type { ToolCall } from "@/lib/runtime/built-ins/built-in";
import { PICK_SKILLS_NAME } from "@/lib/runtime/built-ins/built-in-tools";
import { SEARCH_SKILL, unwrapExecution } from "@/lib/runtime/built-ins/search-tools";
import type { ChatMessage, ModelToolCall } from "./events";

export function textOf({ content }: ChatMessage): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content
    .flatMap((part) => (isJsonObject(part) && typeof part.text === "string" ? part.text : []))
    .join("\n");
}

/** Newest first. */
export function userRequests(messages: ChatMessage[]): string[] {
  return messages
    .filter(({ role }) => role === "user")
    .map((message) => textOf(message).trim())
    .filter(Boolean)
    .reverse();
}

export function skillCallOf(call: ModelToolCall): ToolCall {
  return unwrapExecution({ name: call.function?.name ?? "", arguments: call.function?.arguments });
}

/** Newest first. */
export function calledNames(messages: ChatMessage[]): string[] {
  return messages
    .flatMap(({ tool_calls }) => tool_calls?.map((call) => skillCallOf(call).name) ?? [])
    .reverse();
}

function namesListedIn(message: ChatMessage): string[] {
  try {
    const { skills } = JSON.parse(textOf(message)) as { skills: { name: Json }[] };
    return skills.map(({ name }) => String(name));
  } catch {
    // A failure, or a message that the caller wrote.
    return [];
  }
}

/** The skills that a built-in tool has answered with in the last round, if the model has not spoken since. */
export function namesJustGivenBy(tool: string, messages: ChatMessage[]): string[] {
  return namesGivenBy(tool, messages.slice(messages.findLastIndex(({ role }) => role !== "tool")));
}

/** The skills that a built-in tool has answered with, newest answer first. */
export function namesGivenBy(tool: string, messages: ChatMessage[]): string[] {
  const answers: string[][] = [];
  let calls: ModelToolCall[] = [];
  for (const message of messages) {
    calls = message.tool_calls ?? calls;
    const answered = calls.find(({ id }) => id === message.tool_call_id);
    if (answered?.function?.name === tool) answers.push(namesListedIn(message));
  }
  return answers.reverse().flat();
}

/** The answer to the last round, if all that round did was to call one of these built-in tools. */
export function lookUpAnswer(tools: string[], messages: ChatMessage[]): ChatMessage | undefined {
  const calls = messages.findLast(({ role }) => role !== "tool")?.tool_calls ?? [];
  const isLookUp = calls.length > 0 && calls.every((call) => tools.includes(call.function?.name ?? ""));
  return isLookUp ? messages.at(-1) : undefined;
}

/** Without the last round, if it only picked or searched. */
export function beforeLookUp(messages: ChatMessage[]): ChatMessage[] {
  if (!lookUpAnswer([PICK_SKILLS_NAME, SEARCH_SKILL.definition.name], messages)) return messages;
  return messages.slice(
    0,
    messages.findLastIndex(({ role }) => role !== "tool"),
  );
}
