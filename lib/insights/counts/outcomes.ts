export type Outcomes = { calls: number; failures: number };

export function rateOf({ calls, failures }: Outcomes): number {
  return calls === 0 ? 0 : failures / calls;
}
