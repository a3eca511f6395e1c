import type { ReactNode } from "react";
import { formatNames } from "@/components/evaluations/figures";
import { Callout } from "@/components/ui/callout";
import { formatNumber, formatPercent } from "@/components/ui/format";
import type { Tally } from "@/lib/evaluations/tally";
import { pluralize } from "@/lib/platform/pluralize";

const TITLES = {
  same: "No case got better or worse",
  noise: "The difference could be noise",
  better: "Better, by more than noise",
  worse: "Worse, by more than noise",
};

function describeDifference({ difference: { better_cases, worse_cases, p } }: Tally): string {
  if (better_cases + worse_cases === 0) return "";
  return `${pluralize(better_cases, "case")} got better and ${formatNumber(worse_cases)} got worse. Chance alone gives so uneven a split ${formatPercent(p)} of the time.`;
}

export function Verdict({ tally, isPartial }: { tally: Tally; isPartial: boolean }): ReactNode {
  const { difference, regression, regressed, wins } = tally;
  const title = regression ? "A regression" : TITLES[difference.verdict];
  return (
    <Callout
      tone={regression ? "danger" : difference.verdict === "better" ? "success" : "info"}
      title={isPartial ? `${title}, so far` : title}
      className="wrap-anywhere"
    >
      {regressed.length > 0 && (
        <p>Worse for {formatNames(regressed.map((name) => name ?? "requests that need no skill"))}.</p>
      )}
      <p>{describeDifference(tally)}</p>
      {difference.verdict === "same" && wins > tally.losses && (
        <p>A win on a request that the change itself quotes as an example does not count.</p>
      )}
    </Callout>
  );
}
