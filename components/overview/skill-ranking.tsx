import Link from "next/link";
import type { ReactNode } from "react";
import { countedHref } from "@/components/charts/counted-href";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { formatPercent, pluralize } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import type { CallSeries } from "@/lib/insights/overview/get-call-series";
import type { RankedSkill } from "@/lib/insights/rank-skills";

const RANKINGS = {
  calls: {
    title: "Busiest skills",
    empty: "No skill was called",
    noun: "call",
    status: "ended",
    bar: "bg-chart-1",
  },
  failures: {
    title: "Most failures",
    empty: "No skill failed",
    noun: "failure",
    status: "failed",
    bar: "bg-danger-solid",
  },
} as const;

type Props = { by: keyof typeof RANKINGS; skills: RankedSkill[]; calls: CallSeries };

export function SkillRanking({ by, skills, calls }: Props): ReactNode {
  const { title, empty, noun, status, bar } = RANKINGS[by];
  const most = skills[0]?.[by];
  return (
    <Section title={title} flush>
      {most ? (
        <ol aria-label={title} className="divide-y">
          {skills.map((skill) => (
            <li key={skill.name}>
              <Link
                href={countedHref(calls.total, { ...calls.filter, skill: skill.name, status })}
                prefetch={false}
                className="-outline-offset-2 flex h-10 items-center gap-3 px-4 tabular-nums hover:bg-subtle"
              >
                <span className="flex-1 truncate font-mono" title={skill.name}>
                  {skill.name}
                </span>{" "}
                <span className="whitespace-nowrap">{pluralize(skill[by], noun)}</span>{" "}
                {by === "failures" && (
                  <span className="w-11 text-right text-muted">
                    {formatPercent(skill.failures / skill.calls)}
                  </span>
                )}
                <span className="h-1.5 w-20 rounded-full bg-hover max-sm:hidden">
                  <span
                    className={cn("block h-full min-w-1 rounded-full", bar)}
                    style={{ width: `${(100 * skill[by]) / most}%` }}
                  />
                </span>
              </Link>
            </li>
          ))}
        </ol>
      ) : (
        <EmptyState title={empty} className="py-10" />
      )}
    </Section>
  );
}
