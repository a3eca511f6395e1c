import { formatNumber } from "@/components/ui/format";
import { formatMoney } from "@/components/usage/format-cost";
import type { Tally } from "@/lib/evaluations/tally";
import type { Usage } from "@/lib/evaluations/usage";
import { pluralize } from "@/lib/platform/pluralize";

export function formatScore({ right, total }: Tally["baseline"]): string {
  return `${formatNumber(right)} of ${formatNumber(total)}`;
}

/** One figure, unless the two sides differ. */
export function formatScores({ baseline, candidate }: Tally): string {
  const before = baseline.right === candidate.right ? "" : `${formatNumber(baseline.right)} → `;
  return before + formatScore(candidate);
}

export function formatSpent({ cost }: Usage): string {
  return cost === null ? "Unknown" : formatMoney(cost);
}

export function formatTokens({ input_tokens, output_tokens }: Usage): string {
  return `${formatNumber(input_tokens)} in, ${formatNumber(output_tokens)} out`;
}

export function formatRequests({ requests, reused }: Usage): string {
  return formatNumber(requests) + (reused > 0 ? ` (${pluralize(reused, "answer")} reused)` : "");
}

export function formatNames(names: string[]): string {
  const more = names.length - 3;
  return more > 1 ? `${names.slice(0, 3).join(", ")} and ${formatNumber(more)} more` : names.join(", ");
}
