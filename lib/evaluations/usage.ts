import { z } from "zod";
import type { ChosenModel } from "@/lib/chat/provider/choose-model";
import { addTokens, costOf, NO_TOKENS, type Tokens } from "@/lib/connectors/model/price";

export const usageSchema = z.object({
  requests: z.int().describe("Those that were sent to a model."),
  reused: z.int().describe("Those whose answer was known from the very same request."),
  input_tokens: z.number(),
  cached_tokens: z.number(),
  output_tokens: z.number(),
  cost: z.number().nullable().describe("Null where a model has no price."),
});

export type Usage = z.output<typeof usageSchema>;

export const NO_USAGE: Usage = { requests: 0, reused: 0, ...NO_TOKENS, cost: 0 };

export function addUsage(one: Usage, other: Usage): Usage {
  return {
    requests: one.requests + other.requests,
    reused: one.reused + other.reused,
    ...addTokens(one, other),
    cost: one.cost === null || other.cost === null ? null : one.cost + other.cost,
  };
}

export function usageOf(
  { settings, model }: ChosenModel,
  tokens: Tokens,
  requests: number,
  reused: number = 0,
): Usage {
  return { requests, reused, ...tokens, cost: costOf(settings, model, tokens) };
}

type Columns = Pick<Usage, "requests" | "reused" | "cost"> &
  Record<"inputTokens" | "cachedTokens" | "outputTokens", number>;

export function usageIn({ requests, reused, inputTokens, cachedTokens, outputTokens, cost }: Columns): Usage {
  return {
    requests,
    reused,
    input_tokens: inputTokens,
    cached_tokens: cachedTokens,
    output_tokens: outputTokens,
    cost,
  };
}
