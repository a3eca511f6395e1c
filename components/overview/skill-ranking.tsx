"use client";

import type { ReactNode } from "react";
import { countedHref } from "@/components/charts/counted-href";
import { SkillLink } from "@/components/skills/skill-link";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatNumber, formatPercent } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import type { Overview } from "@/lib/insights/overview/get-overview";
import type { RankedSkill } from "@/lib/insights/overview/rank-skills";

const RANKINGS = {
  busiest: { title: "Busiest skills", empty: "No skill was called" },
  most_failing: { title: "Most failures", empty: "No skill failed" },
};

function columnsOf({ total, filter }: Overview): Column<RankedSkill>[] {
  const counted = (skill: string, status: "ended" | "failed", text: string): ReactNode => (
    <Link href={countedHref(total, { ...filter, skill, status })} className="hover:underline">
      {text}
    </Link>
  );
  return [
    {
      id: "name",
      header: "Skill",
      className: "w-full max-w-0",
      cell: ({ name }) => <SkillLink name={name} className="block truncate" />,
    },
    {
      id: "calls",
      header: "Calls",
      align: "right",
      cell: ({ name, calls }) => counted(name, "ended", formatNumber(calls)),
    },
    {
      id: "failures",
      header: "Failed",
      align: "right",
      cell: ({ name, failures }) => counted(name, "failed", formatNumber(failures)),
    },
    {
      id: "failure_rate",
      header: "Failure rate",
      align: "right",
      hideBelow: "sm",
      className: "whitespace-nowrap",
      cell: ({ name, calls, failures }) => counted(name, "failed", formatPercent(failures / calls)),
      csv: ({ calls, failures }) => failures / calls,
    },
  ];
}

export function SkillRanking({ by, overview }: { by: keyof typeof RANKINGS; overview: Overview }): ReactNode {
  const { title, empty } = RANKINGS[by];
  return (
    <Section title={title} flush className="self-start">
      <DataTable
        flush
        label={title}
        rows={overview[by]}
        rowKey={({ name }) => name}
        columns={columnsOf(overview)}
        empty={<EmptyState title={empty} className="py-10" />}
      />
    </Section>
  );
}
