import { z } from "zod";

export const SCORE_NAMES = ["trigger", "correctness", "recoverability", "context"] as const;

export type ScoreName = (typeof SCORE_NAMES)[number];

export const fixSchema = z.object({
  text: z.string(),
  href: z.string().describe("The console's page where it is fixed."),
});

export type Fix = z.output<typeof fixSchema>;

export const scoreSchema = z.object({
  state: z.enum(["scored", "not_enough_data", "not_applicable"]),
  score: z.int().nullable().describe("From 0 to 100, where higher is better. Null unless it is scored."),
  formula: z.string(),
  worked: z.string().nullable().describe("The formula with this skill's numbers."),
  note: z.string().nullable().describe("What would be enough data, or what the score rests on."),
  fix: fixSchema.nullable().describe("The next thing to fix. It never quotes a user."),
});

export type Score = z.output<typeof scoreSchema>;

type Parts = { formula: string; note?: string; fix?: Fix };

/** `share` runs from 0 to 1. Only a flawless one rounds to 100. */
export function scored(share: number, working: string, { formula, note, fix }: Parts): Score {
  const score = Math.max(0, Math.min(share > 1 - 1e-9 ? 100 : 99, Math.round(100 * share)));
  const worked = `${working} = ${score}`;
  return { state: "scored", score, formula, worked, note: note ?? null, fix: fix ?? null };
}

export function unscored(state: Exclude<Score["state"], "scored">, { formula, note, fix }: Parts): Score {
  return { state, score: null, formula, worked: null, note: note ?? null, fix: fix ?? null };
}
