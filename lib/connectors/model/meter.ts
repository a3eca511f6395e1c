import { APIConnectionError, APIError } from "openai";
import { z } from "zod";
import { countTokens } from "@/lib/formats/tools/count-tokens";
import type { Tokens } from "./price";

/** `estimated`: the provider did not say, so some of the count is our own. */
export type Reading = { tokens: Tokens; estimated: boolean };

/** Providers count an image by its size in pixels. This is about what they take for a screenshot. */
const IMAGE_TOKENS = 1_000;

const count = z.int().min(0).max(1e9).optional().catch(undefined);
const details = z.object({ cached_tokens: count }).optional().catch(undefined);

/** As either API words it. */
const usageSchema = z
  .object({
    prompt_tokens: count,
    input_tokens: count,
    completion_tokens: count,
    output_tokens: count,
    total_tokens: count,
    prompt_tokens_details: details,
    input_tokens_details: details,
    prompt_cache_hit_tokens: count,
  })
  .catch({});

const READ_FIELDS = ["instructions", "messages", "input", "tools", "response_format", "text"];
const UNREAD_FIELDS = ["encrypted_content", "signature", "thought_signature", "obfuscation"];

async function countInput(body: object): Promise<number> {
  let images = 0;
  const read = Object.entries(body).flatMap(([field, value]) => (READ_FIELDS.includes(field) ? [value] : []));
  const text = JSON.stringify(read, (field, value) => {
    if (UNREAD_FIELDS.includes(field)) return undefined;
    if (typeof value !== "string" || !/^data:[^,]{0,100};base64,/.test(value)) return value;
    images++;
    return undefined;
  });
  return (await countTokens(text)) + images * IMAGE_TOKENS;
}

const WRITTEN_FIELDS = /^(content|text|delta|refusal|reasoning|reasoning_content|thinking|name|arguments)$/;

/** The words that a model wrote, wherever an answer or a piece of one holds them. */
function writtenIn(value: unknown, field = ""): string {
  if (typeof value === "string") return WRITTEN_FIELDS.test(field) ? value : "";
  if (typeof value !== "object" || value === null) return "";
  return Object.entries(value)
    .map(([key, inner]) => writtenIn(inner, key))
    .join("");
}

/** The tokens of one request to a model, however it ends. */
export class Meter {
  readonly #body: object;
  #usage: unknown;
  #written = "";
  #isFree = false;

  constructor(body: object) {
    this.#body = body;
  }

  /** Takes an answer or a piece of one, and the provider's count if that came with it. */
  hear(output: unknown, usage?: unknown): void {
    this.#written += writtenIn(output);
    this.#usage = usage ?? this.#usage;
  }

  /** A request that was turned away, or found nobody, costs nothing. One that was cut off has been read. */
  fail(error: unknown): void {
    const isRefused = error instanceof APIError && error.status !== undefined;
    this.#isFree = isRefused || error instanceof APIConnectionError;
  }

  async read(): Promise<Reading | undefined> {
    if (this.#isFree) return undefined;
    const usage = usageSchema.parse(this.#usage);
    // Some servers send zeros where they have not counted.
    const input = usage.prompt_tokens || usage.input_tokens;
    const shown = usage.completion_tokens || usage.output_tokens || 0;
    // Some leave reasoning out of the output, and charge for it all the same.
    const output = input ? Math.max(shown, (usage.total_tokens ?? 0) - input) : shown;
    const cached =
      (usage.prompt_tokens_details ?? usage.input_tokens_details)?.cached_tokens ??
      usage.prompt_cache_hit_tokens;
    const countsOutput = !output && this.#written !== "";
    const input_tokens = input || (await countInput(this.#body));
    return {
      tokens: {
        input_tokens,
        cached_tokens: Math.min(cached ?? 0, input_tokens),
        output_tokens: countsOutput ? await countTokens(this.#written) : output,
      },
      estimated: !input || countsOutput,
    };
  }
}
