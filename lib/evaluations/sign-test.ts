/** The chance that at least `heads` of `heads + tails` fair coins show heads. */
export function chanceOfAtLeast(heads: number, tails: number): number {
  const tosses = heads + tails;
  // In logarithms, since 2 to the power of a thousand cases is no double.
  let logTerm = -tosses * Math.LN2;
  let sum = 0;
  for (let fewer = 0; fewer <= tails; fewer++) {
    sum += Math.exp(logTerm);
    logTerm += Math.log((tosses - fewer) / (fewer + 1));
  }
  return Math.min(1, sum);
}
