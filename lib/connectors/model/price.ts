/** For a million tokens. */
type Price = { input: number; output: number; cached_input?: number };

/** The cached tokens are a part of the input. */
export type Tokens = { input_tokens: number; cached_tokens: number; output_tokens: number };

export const NO_TOKENS: Tokens = { input_tokens: 0, cached_tokens: 0, output_tokens: 0 };

const PRICED_TOKENS = 1_000_000;

export function addTokens(one: Tokens, other: Tokens): Tokens {
  return {
    input_tokens: one.input_tokens + other.input_tokens,
    cached_tokens: one.cached_tokens + other.cached_tokens,
    output_tokens: one.output_tokens + other.output_tokens,
  };
}

/** Null when unknown. A connection's price is that of its own model, and says nothing of another. */
export function costOf(
  settings: { model: string; price?: Price },
  model: string,
  tokens: Tokens,
): number | null {
  const { price } = settings;
  if (!price || model !== settings.model) return null;
  const fresh = (tokens.input_tokens - tokens.cached_tokens) * price.input;
  const cached = tokens.cached_tokens * (price.cached_input ?? price.input);
  return (fresh + cached + tokens.output_tokens * price.output) / PRICED_TOKENS;
}
