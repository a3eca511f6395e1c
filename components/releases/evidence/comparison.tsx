import type { ReactNode } from "react";
import { callsHref } from "@/components/calls/calls-href";
import { ExportBar } from "@/components/ui/export-button";
import { formatDuration, formatNumber, formatPercent } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { pluralize } from "@/lib/platform/pluralize";
import type { RolloutFigures } from "@/lib/releases/views/get-rollout-figures";
import type { ShownPhase } from "./shown-phase";

type Figure = number | null | undefined;
type Measure = { label: string; unit: string; values: Figure[]; show: (value: Figure) => string };

function measuresOf({ rollout, phase, evidence }: ShownPhase, figures: RolloutFigures): Measure[] {
  const runs = [figures.old, figures.new];
  const time = { unit: "ms", show: formatDuration };
  const timings = [
    {
      label: "Success rate",
      unit: "share",
      show: formatPercent,
      values: runs.map(({ passed }) => passed / figures.pairs),
    },
    {
      label: "Refused",
      unit: "share",
      show: formatPercent,
      values: runs.map(({ refused }) => refused / figures.pairs),
    },
    { label: "Median time", ...time, values: runs.map(({ median_ms }) => median_ms) },
    { label: "95th percentile", ...time, values: runs.map(({ p95_ms }) => p95_ms) },
  ];
  if (rollout.mode === "shadow" || phase === "watch") {
    const { wins, losses } = evidence.latency;
    const show = (calls: Figure): string => pluralize(calls ?? 0, "call");
    return [...timings, { label: "Much slower than the other", unit: "calls", show, values: [wins, losses] }];
  }
  const sides = [rollout.chosen.old, rollout.chosen.new];
  const count = { unit: "times", show: formatNumber };
  return [
    ...timings,
    { label: "Offered to a model", ...count, values: sides.map(({ offers }) => offers) },
    { label: "Called", ...count, values: sides.map(({ calls }) => calls) },
    {
      label: "Calls per 100 offers",
      ...count,
      values: sides.map(({ offers, calls }) => (offers ? (100 * calls) / offers : null)),
    },
  ];
}

export function Comparison({ shown, figures }: { shown: ShownPhase; figures: RolloutFigures }): ReactNode {
  const { rollout, phase, evidence, labels } = shown;
  const { ties, differing, pairs } = evidence;
  const comparesResults = rollout.mode === "shadow" || phase === "watch";
  const measures = measuresOf(shown, figures);
  const agreement = ties / (ties + differing);
  const rows = measures.map(({ label, unit, values }) => [label, unit, ...values]);
  if (comparesResults) rows.push(["Agreement", "share", agreement, agreement]);
  return (
    <Section
      flush
      title="Side by side"
      description={`${pluralize(pairs, "pair")}. Repeated inputs, and faults of both, are left out.`}
      actions={
        <Link href={callsHref({ skill: rollout.skill, origin: "live" })} className="link">
          Live calls
        </Link>
      }
    >
      <table
        aria-label="Side by side"
        className="w-full text-right tabular-nums [&_:is(td,th)]:px-4 [&_:is(td,th)]:py-2.5"
      >
        <thead className="bg-subtle text-muted text-xs">
          <tr>
            <td />
            {[labels.old, labels.new].map((label) => (
              <th key={label} scope="col" className="wrap-anywhere font-medium">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {measures.map(({ label, values: [old, next], show }) => (
            <tr key={label} className="border-t">
              <th scope="row" className="text-left font-normal text-muted">
                {label}
              </th>
              <td className="whitespace-nowrap">{show(old)}</td>
              <td className="whitespace-nowrap font-medium">{show(next)}</td>
            </tr>
          ))}
          {comparesResults && (
            <tr className="border-t">
              <th scope="row" className="text-left font-normal text-muted">
                Agreement
              </th>
              <td colSpan={2}>
                <span className="font-medium">{formatPercent(agreement)}</span>{" "}
                <span className="text-muted">of {pluralize(ties + differing, "call")} compared</span>
              </td>
            </tr>
          )}
        </tbody>
      </table>
      <ExportBar
        label={`${rollout.skill} side by side`}
        sheet={{ header: ["Measure", "Unit", labels.old, labels.new], rows }}
      />
    </Section>
  );
}
