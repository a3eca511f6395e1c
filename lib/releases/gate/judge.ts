import { inWords } from "@/lib/platform/message";
import { explainDifference } from "@/lib/releases/evidence/difference-keys";
import { type Counts, cleanPairsNeeded, rejectEvidence, THRESHOLD } from "./betting-test";

export const LOSSES_IN_A_ROW = 10;
export const LATENCY_MARGIN = 0.1;
export const RANKED_REQUESTS_NEEDED = 20;
const REASONS_NAMED = 3;

export type Evidence = {
  /** Each distinct input once. A difference that nobody has accepted is a loss. */
  counts: Counts;
  /** The losses that are only differences. */
  differing: number;
  latency: Counts;
  /** The longest recent runs of losses, repeats included: of any kind, and of failures alone. */
  inARow: { losses: number; failures: number };
  /** The differences that were seen, and that nobody has ruled on. The gravest come first. */
  open: { key: string; pairs: number }[];
  /** Something that could matter varies from run to run. */
  blind: boolean;
};

export type Terms = {
  margin: number;
  hoursLeft: number;
  /** What a person must still accept, in plain words. */
  concerns: string[];
  /** Set where search alone can prove it: a new skill, or a change of wording. The live requests that it was ranked on. */
  ranked?: number;
  /** Its wording has changed, and has not been ranked yet. */
  awaitsRanking?: boolean;
  /** Made-up inputs are still to be tried on it. */
  awaitsMadeUp?: boolean;
  /** A model is still being asked about its wording. */
  awaitsEvaluation?: boolean;
  /** False for a new skill, which has nothing to be paired with. */
  canPair: boolean;
  /** Sampled calls that still wait for their shadow run, of those made before the evidence was enough. */
  backlog?: number;
};

export type Verdict = {
  state: "collecting" | "needs_review" | "ready" | "rejected";
  /** Why it is rejected, or else what it waits for. */
  summary: string;
  /** While it needs review: each point of the summary. */
  reasons?: string[];
  /** About how many more clean pairs it takes. */
  pairsLeft: number;
  /** Only its backlog, if it has one, keeps it from passing. */
  isProven: boolean;
};

export function total({ ties, wins, losses }: Counts): number {
  return ties + wins + losses;
}

/** Why the new version is worse in a way that no operator could have intended. */
export function whyWorse({ counts, differing, latency, inARow }: Evidence): string | undefined {
  const failed = counts.losses - differing;
  if (rejectEvidence({ ...counts, losses: failed }) >= THRESHOLD) {
    return inWords("gate.fails_more", { failed, total: total(counts) });
  }
  if (inARow.failures >= LOSSES_IN_A_ROW) return inWords("gate.fails_in_a_row", { count: LOSSES_IN_A_ROW });
  if (rejectEvidence(latency) >= THRESHOLD)
    return inWords("gate.slower", { losses: latency.losses, total: total(latency) });
  return undefined;
}

export function differsTooOften({ counts, inARow }: Pick<Evidence, "counts" | "inARow">): boolean {
  return rejectEvidence(counts) >= THRESHOLD || inARow.losses >= LOSSES_IN_A_ROW;
}

function missingEvidence(
  { counts }: Evidence,
  { ranked, canPair }: Terms,
  pairsLeft: number,
): string | undefined {
  if ((canPair && pairsLeft === 0) || (ranked ?? 0) >= RANKED_REQUESTS_NEEDED) return undefined;
  if (ranked !== undefined) return inWords("gate.needs_searches", { ranked, needed: RANKED_REQUESTS_NEEDED });
  const clean = counts.ties + counts.wins;
  return inWords("gate.needs_pairs", { clean, needed: clean + pairsLeft });
}

/** What was seen, in words. Empty when nothing needs a person. */
export function describeOpen({ open }: Pick<Evidence, "open">): string[] {
  const named = open.slice(0, REASONS_NAMED).map(({ key, pairs }) => {
    const { meaning, subject } = explainDifference(key);
    return inWords("gate.difference", { meaning, hasSubject: Boolean(subject), subject, pairs });
  });
  const rest = open.length - named.length;
  return rest > 0 ? [...named, inWords("gate.more_differences", { rest })] : named;
}

/** The gate. Statistics bound what was not seen, and what was seen needs a person. The clock alone never promotes. */
export function judge(evidence: Evidence, terms: Terms): Verdict {
  const { margin, hoursLeft, concerns } = terms;
  const pairsLeft = Math.max(
    cleanPairsNeeded(evidence.counts, margin),
    cleanPairsNeeded(evidence.latency, Math.max(LATENCY_MARGIN, margin)),
  );
  const verdict = (state: Verdict["state"], summary: string, isProven = false): Verdict => ({
    state,
    summary,
    pairsLeft,
    isProven,
  });

  const worse = whyWorse(evidence);
  if (worse) return verdict("rejected", worse);
  const reasons = [...describeOpen(evidence), ...concerns];
  if (reasons.length > 0) return { ...verdict("needs_review", reasons.join(" ")), reasons };
  const hours = Math.ceil(hoursLeft);
  const missing =
    missingEvidence(evidence, terms, pairsLeft) ??
    ((terms.awaitsRanking && inWords("gate.needs_ranking")) ||
      (terms.awaitsEvaluation && inWords("gate.needs_evaluation")));
  if (missing)
    return verdict("collecting", hours > 0 ? inWords("gate.needs_both", { missing, hours }) : missing);
  if (hours > 0) return verdict("collecting", inWords("gate.needs_time", { hours }));
  if (terms.awaitsMadeUp) return verdict("collecting", inWords("gate.needs_made_up"));
  return terms.backlog
    ? verdict("collecting", inWords("gate.backlog", { backlog: terms.backlog }), true)
    : verdict("ready", inWords("gate.passed"), true);
}
