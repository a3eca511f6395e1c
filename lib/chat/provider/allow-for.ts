import type { Quirk } from "@/lib/connectors/model/quirks";
import type { Prompt } from "./dialect";

/** The prompt as a model with these quirks takes it. */
export function allowFor(quirks: Quirk[], prompt: Prompt): Prompt {
  const { max_tokens, ...others } = prompt.parameters;
  const renames = quirks.includes("max_completion_tokens") && max_tokens !== undefined;
  return {
    ...prompt,
    parameters: renames ? { max_completion_tokens: max_tokens, ...others } : prompt.parameters,
    // It wants the field even on an answer whose reasoning nobody has kept.
    messages: quirks.includes("reasoning_content")
      ? prompt.messages.map((message) =>
          message.role === "assistant"
            ? { ...message, reasoning_content: message.reasoning_content ?? "" }
            : message,
        )
      : prompt.messages,
  };
}
