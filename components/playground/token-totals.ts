import type { Round } from "@/lib/playground/conversation";

export type TokenTotals = {
  sent: number;
  withEverySkill: number;
  /** Null unless the provider counted every round. */
  billed: { input: number; output: number } | null;
};

export function tokenTotals(rounds: Pick<Round, "tokens" | "usage">[]): TokenTotals {
  const sum = (of: (round: (typeof rounds)[number]) => number | undefined): number =>
    rounds.reduce((total, round) => total + (of(round) ?? 0), 0);
  const billed = {
    input: sum(({ usage }) => usage?.prompt_tokens),
    output: sum(({ usage }) => usage?.completion_tokens),
  };
  return {
    sent: sum(({ tokens }) => tokens?.request),
    withEverySkill: sum(({ tokens }) => tokens?.with_every_skill),
    billed: rounds.every(({ usage }) => usage) ? billed : null,
  };
}
