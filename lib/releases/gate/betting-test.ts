/** Pairs that both versions passed, that only the old one failed, and that only the new one failed. */
export type Counts = { ties: number; wins: number; losses: number };

/** Evidence this strong arises by chance at most once in a hundred trials, however often one looks. */
export const THRESHOLD = 100;

const BETS = [0.1, 0.25, 0.5, 0.9];
const MOST_PAIRS = 2 ** 24;

/** In log space, since thousands of factors would overflow. */
function meanOverBets(logWealth: (bet: number) => number): number {
  return BETS.reduce((sum, bet) => sum + Math.exp(Math.min(logWealth(bet), 700)), 0) / BETS.length;
}

/** How strongly the counts say that the new version is less than `margin` worse. */
export function promoteEvidence({ ties, wins, losses }: Counts, margin: number): number {
  return meanOverBets(
    (bet) =>
      ties * Math.log1p(bet * margin) +
      wins * Math.log1p(bet * (1 + margin)) +
      losses * Math.log1p(-bet * (1 - margin)),
  );
}

/** How strongly they say that it is worse. */
export function rejectEvidence({ wins, losses }: Counts): number {
  return meanOverBets((bet) => losses * Math.log1p(bet) + wins * Math.log1p(-bet));
}

/** How many more ties it takes to promote. */
export function cleanPairsNeeded(counts: Counts, margin: number): number {
  let [low, high] = [0, MOST_PAIRS];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (promoteEvidence({ ...counts, ties: counts.ties + middle }, margin) >= THRESHOLD) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The least margin, in thousandths, at which the counts would promote. Null while they rule nothing out. It can be under
 * the true margin only if the test of that one margin errs, so it holds at every look as that test does.
 */
export function worseByAtMost(counts: Counts): number | null {
  let [low, high] = [0, 1_000];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (promoteEvidence(counts, middle / 1_000) >= THRESHOLD) high = middle;
    else low = middle + 1;
  }
  return low < 1_000 ? low / 1_000 : null;
}
