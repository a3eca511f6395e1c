"use client";

import { ChartLine } from "lucide-react";
import type { ReactNode } from "react";
import {
  CartesianGrid,
  Line,
  LineChart,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { EmptyState } from "@/components/ui/empty-state";
import { formatNumber, formatPercent } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { pluralize } from "@/lib/platform/pluralize";
import { THRESHOLD } from "@/lib/releases/gate/betting-test";
import type { EvidencePoint } from "@/lib/releases/views/evidence-history";
import type { ShownPhase } from "./shown-phase";

const [FLOOR, CEILING] = [0.1, 1_000];
const TICK = { fill: "var(--muted)", fontSize: 11 };
const SERIES = [
  { field: "promote_evidence", name: "That it is safe", color: "var(--success)" },
  { field: "reject_evidence", name: "That it is worse", color: "var(--danger)" },
] as const;

function describeStrength(value: number): string {
  if (value < FLOOR) return "none";
  return value >= THRESHOLD ? "enough" : `${formatNumber(value)} of ${THRESHOLD}`;
}

function timeFormat(spanMs: number): Intl.DateTimeFormat {
  const day = spanMs > 12 * 3_600_000 ? ({ month: "short", day: "numeric" } as const) : {};
  const second = spanMs < 10 * 60_000 ? "2-digit" : undefined;
  return new Intl.DateTimeFormat("en", {
    ...day,
    hour: "2-digit",
    minute: "2-digit",
    second,
    hourCycle: "h23",
  });
}

export function EvidenceChart({
  shown,
  history,
}: {
  shown: ShownPhase;
  history: EvidencePoint[];
}): ReactNode {
  const { rollout, phase, evidence } = shown;
  const [first] = history;
  if (!first) {
    return (
      <Section title="Evidence over time">
        <EmptyState
          icon={<ChartLine />}
          title={phase === "staging" && rollout.reused ? "No call counts yet" : "No call has been compared"}
          description="Evidence comes from the calls that agents make to this skill."
          className="py-8"
        />
      </Section>
    );
  }
  const series = phase === "watch" ? SERIES.slice(1) : SERIES;
  // A stored rollout can have pairs from before its start.
  const began =
    [(phase === "watch" && rollout.ended_at) || rollout.started_at, first.at].sort()[0] ?? first.at;
  const points = [{ at: began, pairs: 0, promote_evidence: 1, reject_evidence: 1 }, ...history].map(
    (point) => ({
      ...point,
      time: Date.parse(point.at),
    }),
  );
  const times = timeFormat((points.at(-1)?.time ?? 0) - Date.parse(began));

  function describe({ label }: { label?: unknown }): ReactNode {
    const point = points.findLast(({ time }) => time === label);
    if (!point) return null;
    return (
      <div role="status" className="rounded-lg border bg-surface px-3 py-2 text-xs shadow-lg">
        <p className="font-medium">
          {times.format(point.time)}, after {pluralize(point.pairs, "pair")}
        </p>
        {series.map(({ field, name }) => (
          <p key={field}>
            {name}: {describeStrength(point[field])}
          </p>
        ))}
      </div>
    );
  }

  return (
    <Section title="Evidence over time">
      <ul className="flex flex-wrap gap-x-5 gap-y-1 text-xs">
        {series.map(({ field, name, color }) => (
          <li key={field} className="flex items-center gap-1.5">
            <span className="h-0.5 w-3" style={{ background: color }} />
            <span className="text-muted">{name}:</span> {describeStrength(evidence[field])}
          </li>
        ))}
      </ul>
      <ResponsiveContainer height={170}>
        <LineChart data={points} margin={{ top: 8, right: 12 }} aria-label="Evidence over time">
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis
            dataKey="time"
            type="number"
            domain={["dataMin", "dataMax"]}
            tickFormatter={(time) => times.format(time)}
            tick={TICK}
            tickLine={false}
            axisLine={false}
            minTickGap={40}
            height={22}
          />
          <YAxis
            scale="log"
            domain={[FLOOR, CEILING]}
            ticks={[1, 10, THRESHOLD]}
            tick={TICK}
            tickLine={false}
            axisLine={false}
            width={32}
          />
          <ReferenceLine
            y={THRESHOLD}
            stroke="var(--muted)"
            strokeDasharray="4 4"
            label={{ ...TICK, value: "Enough to decide", position: "insideBottomLeft" }}
          />
          <Tooltip content={describe} isAnimationActive={false} cursor={{ stroke: "var(--line-strong)" }} />
          {series.map(({ field, name, color }) => (
            <Line
              key={field}
              name={name}
              type="stepAfter"
              dataKey={(point: EvidencePoint) => Math.min(CEILING, Math.max(FLOOR, point[field]))}
              stroke={color}
              strokeWidth={2}
              dot={false}
              isAnimationActive={false}
            />
          ))}
        </LineChart>
      </ResponsiveContainer>
      <p className="text-muted text-xs">
        Failures, and differences that nobody has accepted, raise the evidence that it is worse.{" "}
        {phase === "staging" &&
          `Clean pairs raise the evidence that it is safe. A version that fails ${formatPercent(rollout.margin)} more of its calls gets enough of that at most 1 time in ${THRESHOLD}.`}
      </p>
    </Section>
  );
}
