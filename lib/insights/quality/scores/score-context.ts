import { z } from "zod";
import { pluralize } from "@/lib/platform/pluralize";
import { editorHref } from "./places";
import { type Fix, type Score, scored } from "./score";

export const FREE_TOKENS = 250;
const LOSS_PER_DOUBLING = 25;
/** A definition is read whenever the skill is offered, and the rest is needed only once it is chosen. */
const OFFERS_PER_CHOICE = 4;

const formula = `100 − ${LOSS_PER_DOUBLING} × log₂((definition + when chosen ÷ ${OFFERS_PER_CHOICE}) ÷ ${FREE_TOKENS}), kept from 0 to 100`;

export const contextEvidenceSchema = z.object({
  definition: z.int().describe("The tool definition in OpenAI's format, in o200k_base tokens."),
  when_chosen: z.int().describe("Its instructions, examples and prerequisites."),
  parts: z.object({
    description: z.int(),
    not_for: z.int(),
    input_schema: z.int(),
    instructions: z.int(),
    examples: z.int(),
  }),
});

export type ContextEvidence = z.output<typeof contextEvidenceSchema>;
export type ContextPart = keyof ContextEvidence["parts"];

export const CHOSEN_PARTS: ContextPart[] = ["instructions", "examples"];

const ADVICE: Record<ContextPart, { text: string; tab?: "schemas" | "tests" }> = {
  description: { text: "Shorten the description, and move how to use it to the instructions" },
  not_for: { text: 'Keep only the "not for" cases that it is really mistaken for' },
  input_schema: { text: "Trim the input schema's descriptions, options and rare fields", tab: "schemas" },
  instructions: { text: "Move details from the instructions to files that a model reads when it needs them" },
  examples: { text: "Keep fewer or shorter examples", tab: "tests" },
};

function fixFor(skill: string, parts: ContextEvidence["parts"]): Fix {
  const weightOf = (part: ContextPart): number =>
    parts[part] / (CHOSEN_PARTS.includes(part) ? OFFERS_PER_CHOICE : 1);
  const heaviest = (Object.keys(ADVICE) as ContextPart[]).reduce((a, b) =>
    weightOf(b) > weightOf(a) ? b : a,
  );
  const { text, tab } = ADVICE[heaviest];
  return { text: `${text} (${pluralize(parts[heaviest], "token")}).`, href: editorHref(skill, tab) };
}

export function scoreContext(skill: string, { definition, when_chosen, parts }: ContextEvidence): Score {
  const cost = definition + when_chosen / OFFERS_PER_CHOICE;
  const doublings = Math.max(0, Math.log2(cost / FREE_TOKENS));
  const share = 1 - (LOSS_PER_DOUBLING * doublings) / 100;
  const working = `100 − ${LOSS_PER_DOUBLING} × log₂((${definition} + ${when_chosen} ÷ ${OFFERS_PER_CHOICE}) ÷ ${FREE_TOKENS})`;
  if (doublings === 0) return scored(1, `min(100, ${working})`, { formula });
  return scored(share, share < 0 ? `max(0, ${working})` : working, { formula, fix: fixFor(skill, parts) });
}
