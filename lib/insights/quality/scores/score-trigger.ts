import { z } from "zod";
import { pluralize } from "@/lib/platform/pluralize";
import { editorHref } from "./places";
import { type Fix, type Score, scored, unscored } from "./score";

export const ENOUGH_PHRASINGS = 3;
export const PLACES_SHOWN = 5;

const formula = "100 × phrasings that find it first ÷ phrasings tried";

const phrasingSchema = z.object({
  text: z.string(),
  agent: z.string().nullable().describe("The agent that it was a real request of. Null for an example."),
  place: z.int().nullable().describe(`Where the skill came. Null below the first ${PLACES_SHOWN}.`),
  first: z.string().nullable().describe("The skill that came first. Null where search found nothing."),
});

export const triggerEvidenceSchema = z.object({
  mode: z.enum(["hybrid", "lexical", "waiting"]).describe("`waiting` while skills are being embedded."),
  phrasings: z.array(phrasingSchema).describe("Those that miss come first."),
  quoted: z.int().describe("Phrasings left out since the skill's description quotes them."),
  withheld: z.int().optional().describe("Requests to other teams' agents, which count and are not listed."),
});

export type Phrasing = z.output<typeof phrasingSchema>;
export type TriggerEvidence = z.output<typeof triggerEvidenceSchema>;

function fixFor(skill: string, misses: Phrasing[]): Fix | undefined {
  const taken = new Map<string | null, number>();
  for (const { first } of misses) taken.set(first, (taken.get(first) ?? 0) + 1);
  const [commonest] = [...taken].sort(([, a], [, b]) => b - a);
  if (!commonest) return undefined;
  const [rival, count] = commonest;
  const text = rival
    ? `${rival} takes ${pluralize(count, "phrasing")}. Say what sets this skill apart, in the words that people use.`
    : `Search finds nothing for ${pluralize(count, "phrasing")}. Describe the skill in the words that people use.`;
  return { text, href: editorHref(skill, "triggers") };
}

export function scoreTrigger(skill: string, { mode, phrasings }: TriggerEvidence): Score {
  if (mode === "waiting") {
    const note = "Search is still embedding the library. This is scored once it has finished.";
    return unscored("not_enough_data", { formula, note });
  }
  const tried = phrasings.length;
  if (tried < ENOUGH_PHRASINGS) {
    return unscored("not_enough_data", {
      formula,
      note: `It takes ${ENOUGH_PHRASINGS} different phrasings, from examples or real requests, and this skill has ${tried}.`,
      fix: {
        text: `Add ${pluralize(ENOUGH_PHRASINGS - tried, "example")} of how people ask for it.`,
        href: editorHref(skill, "triggers"),
      },
    });
  }
  const misses = phrasings.filter(({ place }) => place !== 1);
  const found = tried - misses.length;
  return scored(found / tried, `100 × ${found} ÷ ${tried}`, {
    formula,
    note:
      mode === "lexical" ? "Search is matching words only, since no embedding model is loaded." : undefined,
    fix: fixFor(skill, misses),
  });
}
