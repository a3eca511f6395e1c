import { APIError } from "openai";
import type { ModelSettings } from "./settings";

/** What a model asks for when it refuses a request, by the words of its refusal. */
const COMPLAINTS = {
  responses: /\b(use|only supported in) (the )?(\/?v1\/responses|responses API)/i,
  max_completion_tokens: /use ['"`]?max_completion_tokens/i,
  no_loose_schema: /json_schema\.strict/i,
  reasoning_content:
    /reasoning_content.*passed back|missing .?reasoning_content|reasoning_content is missing/i,
} as const;

export type Quirk = keyof typeof COMPLAINTS;

/** Each holds "model quirk", until the connection is saved again. */
const learnt = new WeakMap<ModelSettings, Set<string>>();

/** What the refusals of one model of a connection have taught. */
export function quirksOf(settings: ModelSettings, model: string): Quirk[] {
  const known = learnt.get(settings);
  return (Object.keys(COMPLAINTS) as Quirk[]).filter((quirk) => known?.has(`${model} ${quirk}`));
}

/** True if the refusal asks for something that the request did not yet allow for, so that another may pass. */
export function learnQuirk(
  settings: ModelSettings,
  model: string,
  error: unknown,
  allowedFor: Quirk[],
): boolean {
  if (!(error instanceof APIError) || ![400, 404, 422].includes(error.status)) return false;
  const quirk = (Object.keys(COMPLAINTS) as Quirk[]).find(
    (each) => !allowedFor.includes(each) && COMPLAINTS[each].test(error.message),
  );
  if (quirk) learnt.set(settings, (learnt.get(settings) ?? new Set<string>()).add(`${model} ${quirk}`));
  return quirk !== undefined;
}
