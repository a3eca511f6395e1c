import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { ARTIFACT_DAYS } from "@/lib/calls/artifacts/artifacts";
import { pluralize } from "@/lib/platform/pluralize";
import { DAY_MS } from "@/lib/platform/time-range";
import { DETAIL_DAYS } from "@/lib/releases/evidence/forget-evidence";
import type { PayloadKind } from "@/lib/retention/payload-stores";
import { SEARCH_DAYS } from "@/lib/routing/learning/search-log";
import { LESSON_DAYS } from "@/lib/routing/learning/start-learning";
import { CONVERSATION_MS } from "@/lib/runtime/memory";
import { PAYLOAD_LABELS } from "./payload-labels";

/** Limits of their own, which a longer setting does not extend. */
const AT_MOST_DAYS: Partial<Record<string, number>> = {
  artifacts: ARTIFACT_DAYS,
  rollout_samples: DETAIL_DAYS,
  rollout_requests: DETAIL_DAYS,
  searches: SEARCH_DAYS,
} satisfies Partial<Record<PayloadKind, number>>;

const KEPT: [string, ReactNode][] = [
  ["Rollups", "The counts, times and costs behind every dashboard."],
  ["Calls that wait or run", "Their time starts when they end."],
  ["The audit log, and skills' tests and examples", "Operators wrote or chose these."],
  ["What skills remember", `A conversation needs it. It lasts ${CONVERSATION_MS / DAY_MS} days.`],
  [
    "Lessons",
    <>
      Requests that search has learned from. They lapse after {LESSON_DAYS} days without use, and you can{" "}
      <Link className="link underline" href="/routing/learned">
        remove them
      </Link>
      .
    </>,
  ],
];

export function RetentionScope({ days }: { days: number }): ReactNode {
  return (
    <div className="grid gap-6 lg:grid-cols-2">
      <Section title="What goes" flush>
        <dl className="divide-y">
          {Object.entries(PAYLOAD_LABELS).map(([kind, label]) => (
            <div key={kind} className="flex justify-between gap-4 px-4 py-2">
              <dt>{label}</dt>
              <dd className="shrink-0 text-muted tabular-nums">
                after {pluralize(Math.min(days, AT_MOST_DAYS[kind] ?? days), "day")}
              </dd>
            </div>
          ))}
        </dl>
      </Section>
      <Section title="What stays">
        <dl className="flex flex-col gap-3">
          {KEPT.map(([name, why]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd className="text-muted">{why}</dd>
            </div>
          ))}
        </dl>
      </Section>
    </div>
  );
}
