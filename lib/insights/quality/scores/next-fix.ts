import { type Fix, SCORE_NAMES, type Score, type ScoreName } from "./score";

/** The lowest score's fix. Once every score is full, that which would fill a gap in the evidence. */
export function nextFix(scores: Record<ScoreName, Score>): Fix | null {
  const urgency = ({ score }: Score): number => score ?? 99.5;
  const fixable = SCORE_NAMES.map((name) => scores[name]).filter(({ fix }) => fix);
  return fixable.sort((a, b) => urgency(a) - urgency(b))[0]?.fix ?? null;
}
