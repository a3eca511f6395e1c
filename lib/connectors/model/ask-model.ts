import type OpenAI from "openai";
import type { JsonObject } from "@/lib/platform/json";
import { contentText } from "./content-text";
import { endingOf } from "./finish-reason";
import { learnQuirk, type Quirk, quirksOf } from "./quirks";
import type { ModelSettings } from "./settings";

export type Question = {
  prompt: string;
  system?: string;
  maxTokens?: number;
  /** The schema of an object, in the shape that providers take. */
  format?: JsonObject;
  /** Offers a tool, as a chat does. A call of it counts as an answer. */
  offersTool?: boolean;
};

export type Reply = { text: string; ending: "complete" | "too_long" | "refused" | "cut_off" };

type Ask = (
  openai: OpenAI,
  settings: ModelSettings,
  question: Question,
  signal: AbortSignal,
  quirks: Quirk[],
) => Promise<Reply>;

/** Strict mode would make every optional field required. */
const NAMED = { name: "answer", strict: false };

const TOOL = {
  name: "get_time",
  description: "Tell the time.",
  parameters: { type: "object", properties: {} },
};

const askByChat: Ask = async (openai, settings, question, signal, quirks) => {
  const { prompt, system, maxTokens, offersTool } = question;
  // The system prompt holds the schema too.
  const format = quirks.includes("no_loose_schema") ? undefined : question.format;
  const { model, temperature, json_mode: mode, base_url } = settings;
  // OpenAI's newer models refuse the old name, and many compatible servers know no other.
  const wantsNewName =
    new URL(base_url).hostname === "api.openai.com" || quirks.includes("max_completion_tokens");
  const limitName = wantsNewName ? "max_completion_tokens" : "max_tokens";
  const { choices } = await openai.chat.completions.create(
    {
      model,
      temperature,
      [limitName]: maxTokens,
      messages: [
        ...(system ? [{ role: "system" as const, content: system }] : []),
        { role: "user", content: prompt },
      ],
      ...(offersTool && { tools: [{ type: "function" as const, function: TOOL }] }),
      ...(format && mode === "json_object" && { response_format: { type: mode } }),
      ...(format &&
        mode === "json_schema" && {
          response_format: { type: mode, json_schema: { ...NAMED, schema: format } },
        }),
    },
    { signal },
  );
  const { message, finish_reason: reason } = choices[0] ?? {};
  const ending = endingOf(reason);
  if (message?.refusal || ending === "content_filter")
    return { text: message?.refusal ?? "", ending: "refused" };
  const text = Array.isArray(message?.content) ? contentText(message.content) : message?.content;
  if (ending === "length") return { text: "", ending: "too_long" };
  if (ending && offersTool && message?.tool_calls?.length) return { text: "", ending: "complete" };
  return ending && typeof text === "string" ? { text, ending: "complete" } : { text: "", ending: "cut_off" };
};

const askByResponses: Ask = async (
  openai,
  settings,
  { prompt, system, maxTokens, format, offersTool },
  signal,
) => {
  const { model, temperature, json_mode: mode } = settings;
  const { status, incomplete_details, output } = await openai.responses.create(
    {
      model,
      temperature,
      store: false,
      max_output_tokens: maxTokens,
      input: [
        ...(system ? [{ role: "system" as const, content: system }] : []),
        { role: "user", content: prompt },
      ],
      ...(offersTool && { tools: [{ type: "function" as const, ...TOOL, strict: false }] }),
      ...(format && mode === "json_object" && { text: { format: { type: mode } } }),
      ...(format && mode === "json_schema" && { text: { format: { type: mode, ...NAMED, schema: format } } }),
    },
    { signal },
  );
  const parts = output.flatMap((item) => (item.type === "message" ? item.content : []));
  const text = parts.map((part) => (part.type === "refusal" ? part.refusal : part.text)).join("");
  const reason = incomplete_details?.reason;
  if (reason === "content_filter" || parts.some(({ type }) => type === "refusal"))
    return { text, ending: "refused" };
  if (reason === "max_output_tokens") return { text, ending: "too_long" };
  return { text, ending: status === "completed" ? "complete" : "cut_off" };
};

/** A refusal that says how to ask is followed. */
export async function askModel(
  openai: OpenAI,
  settings: ModelSettings,
  question: Question,
  signal: AbortSignal,
): Promise<Reply> {
  for (;;) {
    const quirks = quirksOf(settings, settings.model);
    const ask = settings.api === "responses" || quirks.includes("responses") ? askByResponses : askByChat;
    try {
      return await ask(openai, settings, question, signal, quirks);
    } catch (error) {
      if (!learnQuirk(settings, settings.model, error, quirks)) throw error;
    }
  }
}
