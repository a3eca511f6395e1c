import type { ReactNode } from "react";
import { formatRequests, formatScore, formatSpent, formatTokens } from "@/components/evaluations/figures";
import { Card } from "@/components/ui/card";
import { formatNumber, formatPercent } from "@/components/ui/format";
import type { Tally } from "@/lib/evaluations/tally";
import type { Usage } from "@/lib/evaluations/usage";
import type { ShownSide } from "./sides";

type Props = { tally: Tally; usage?: Usage; sides: ShownSide[] };

export function Totals({ tally, usage, sides }: Props): ReactNode {
  const figures = sides.map(({ side, label }) => {
    const score = tally[side];
    return [label, formatPercent(score.right / score.total), `${formatScore(score)} runs right`];
  });
  if (sides.length > 1) {
    figures.push(
      ["Wins", formatNumber(tally.wins), "Runs that became right"],
      ["Losses", formatNumber(tally.losses), "Runs that became wrong"],
    );
  }
  figures.push(["Errors", formatNumber(tally.errors), "Left out of the totals"]);
  if (usage)
    figures.push([
      "Cost",
      formatSpent(usage),
      usage.cost === null ? "A model has no price" : "In your prices' currency",
    ]);
  return (
    <section aria-label="Totals" className="flex flex-col gap-2">
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-3 xl:auto-cols-fr xl:grid-flow-col xl:grid-cols-none">
        {figures.map(([label, value, note]) => (
          <Card key={`${label} ${note}`} className="px-4 py-3">
            <p className="truncate text-muted">{label}</p>
            <p className="wrap-anywhere font-semibold text-xl tabular-nums tracking-tight">{value}</p>
            <p className="text-muted text-xs">{note}</p>
          </Card>
        ))}
      </div>
      {usage && (
        <p className="text-muted text-xs tabular-nums">
          Requests: {formatRequests(usage)}. Tokens: {formatTokens(usage)}
          {usage.cached_tokens > 0 && `, ${formatNumber(usage.cached_tokens)} cached`}.
        </p>
      )}
    </section>
  );
}
