import type OpenAI from "openai";
import type { JsonObject } from "@/lib/platform/json";
import { contentText } from "./content-text";
import { endingOf } from "./finish-reason";
import { Meter, type Reading } from "./meter";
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

type ChatBody = OpenAI.ChatCompletionCreateParamsNonStreaming;
type ResponsesBody = OpenAI.Responses.ResponseCreateParamsNonStreaming;

/** Sends a body, and records what that took. */
type Metered = <Body extends object, Answer extends { choices?: unknown; output?: unknown; usage?: unknown }>(
  body: Body,
  send: (body: Body) => Promise<Answer>,
) => Promise<Answer>;

type Ask = (
  openai: OpenAI,
  settings: ModelSettings,
  question: Question,
  signal: AbortSignal,
  quirks: Quirk[],
  metered: Metered,
) => Promise<Reply>;

/** Strict mode would make every optional field required. */
const NAMED = { name: "answer", strict: false };

const TOOL = {
  name: "get_time",
  description: "Tell the time.",
  parameters: { type: "object", properties: {} },
};

const askByChat: Ask = async (openai, settings, question, signal, quirks, metered) => {
  const { prompt, system, maxTokens, offersTool } = question;
  // The system prompt holds the schema too.
  const format = quirks.includes("no_loose_schema") ? undefined : question.format;
  const { model, temperature, json_mode: mode, base_url } = settings;
  // OpenAI's newer models refuse the old name, and many compatible servers know no other.
  const wantsNewName =
    new URL(base_url).hostname === "api.openai.com" || quirks.includes("max_completion_tokens");
  const limitName = wantsNewName ? "max_completion_tokens" : "max_tokens";
  const { choices } = await metered<ChatBody, OpenAI.ChatCompletion>(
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
    (body) => openai.chat.completions.create(body, { signal }),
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
  _quirks,
  metered,
) => {
  const { model, temperature, json_mode: mode } = settings;
  const { status, incomplete_details, output } = await metered<ResponsesBody, OpenAI.Responses.Response>(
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
    (body) => openai.responses.create(body, { signal }),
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
  onSpent: (reading: Reading) => Promise<void>,
): Promise<Reply> {
  const metered: Metered = async (body, send) => {
    signal.throwIfAborted();
    const meter = new Meter(body);
    try {
      const answer = await send(body);
      meter.hear(answer.choices ?? answer.output, answer.usage);
      return answer;
    } catch (error) {
      meter.fail(error);
      throw error;
    } finally {
      const reading = await meter.read();
      if (reading) await onSpent(reading);
    }
  };
  for (;;) {
    const quirks = quirksOf(settings, settings.model);
    const ask = settings.api === "responses" || quirks.includes("responses") ? askByResponses : askByChat;
    try {
      return await ask(openai, settings, question, signal, quirks, metered);
    } catch (error) {
      if (!learnQuirk(settings, settings.model, error, quirks)) throw error;
    }
  }
}
