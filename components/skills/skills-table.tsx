"use client";

import { Blocks, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { countedHref } from "@/components/charts/counted-href";
import { GitBadge } from "@/components/repository/git-badge";
import { useTeamColumn } from "@/components/teams/use-team-column";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCompact, formatPercent } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import type { LibraryHealth } from "@/lib/insights/activity/list-library-health";
import { pluralize } from "@/lib/platform/pluralize";
import { shorten } from "@/lib/platform/shorten";
import { FigureLink } from "./activity/figure-link";
import { ImportButton } from "./import/import-button";
import { KindBadge } from "./kind-badge";
import { NewSkillButton } from "./new-skill-button";
import { EffectBadge, StatusBadges } from "./skill-badges";

const TAGS_SHOWN = 2;

type ListedSkill = LibraryHealth["items"][number];
type Week = Pick<LibraryHealth, "from" | "to">;

function Summary({ name, description, tags, related, kind, address }: ListedSkill): ReactNode {
  return (
    <>
      <div className="flex items-center gap-1.5">
        <span className="mr-0.5 truncate font-medium font-mono" title={name}>
          {name}
        </span>
        <KindBadge kind={kind} />
        <GitBadge name={name} />
        {related && (
          <Badge
            tone="accent"
            className="shrink-0"
            title="It lacks some of these words, but search would offer it for them."
          >
            Related
          </Badge>
        )}
        <span className="flex shrink-0 items-center gap-1 max-md:hidden" title={tags.join(", ")}>
          {tags.slice(0, TAGS_SHOWN).map((tag) => (
            <Badge key={tag} className="max-w-24 font-normal">
              {tag}
            </Badge>
          ))}
          {tags.length > TAGS_SHOWN && (
            <span className="text-muted text-xs">+{tags.length - TAGS_SHOWN}</span>
          )}
        </span>
      </div>
      <div className="mt-0.5 truncate text-muted text-xs">
        {address && <span className="font-mono">{shorten(address, 200)} · </span>}
        {shorten(description, 200)}
      </div>
    </>
  );
}

function describeAgents(agents: string[]): string {
  if (agents.includes("*")) return "All agents";
  return agents.length > 1 ? pluralize(agents.length, "agent") : (agents[0] ?? "None");
}

const columnsFor = (week: Week): Column<ListedSkill>[] => [
  {
    id: "name",
    header: "Skill",
    sortable: true,
    className: "w-full max-w-0",
    cell: (skill) => <Summary {...skill} />,
  },
  {
    id: "status",
    header: "Status",
    cell: (skill) => (
      <div className="flex items-start gap-1 max-md:flex-col">
        <StatusBadges {...skill} />
        {skill.zombie && (
          <Link href="/health/zombies" title="No agent has called it for a while." className="flex">
            <Badge tone="warning">Zombie</Badge>
          </Link>
        )}
      </div>
    ),
  },
  {
    id: "calls",
    header: "Calls, 7 d",
    align: "right",
    hideBelow: "sm",
    className: "whitespace-nowrap",
    cell: ({ name, calls }) => (
      <FigureLink href={calls > 0 && `/skills/${name}/activity`}>{formatCompact(calls)}</FigureLink>
    ),
  },
  {
    id: "failure_rate",
    header: "Failed",
    align: "right",
    hideBelow: "sm",
    cell: ({ name, calls, failures, failure_rate }) => (
      <FigureLink href={failures > 0 && countedHref(week, { skill: name, status: "failed" })}>
        {formatPercent(calls > 0 ? failure_rate : null)}
      </FigureLink>
    ),
  },
  {
    id: "effect",
    header: "Effect",
    sortable: true,
    hideBelow: "lg",
    cell: ({ effect }) => <EffectBadge effect={effect} />,
  },
  {
    id: "agents",
    header: "Agents",
    hideBelow: "xl",
    cell: ({ allowed_agents }) => (
      <div className="w-20 truncate text-muted" title={allowed_agents.join(", ")}>
        {describeAgents(allowed_agents)}
      </div>
    ),
  },
  {
    id: "owner",
    header: "Owner",
    sortable: true,
    hideBelow: "xl",
    cell: ({ owner }) => (
      <div className="w-24 truncate text-muted" title={owner}>
        {owner || "–"}
      </div>
    ),
  },
  {
    id: "updated_at",
    header: "Updated",
    sortable: "desc",
    align: "right",
    hideBelow: "md",
    className: "min-w-32 text-muted",
    cell: ({ updated_at }) => <Time value={updated_at} />,
  },
];

type Props = { skills: ListedSkill[]; week: Week; filtered: boolean };

export function SkillsTable({ skills, week, filtered }: Props): ReactNode {
  return (
    <DataTable
      label="Skills"
      rows={skills}
      rowKey={({ name }) => name}
      rowHref={({ name }) => `/skills/${name}`}
      columns={useTeamColumn(columnsFor(week), { instead: "owner" })}
      defaultSort={{ id: "name", order: "asc" }}
      empty={
        filtered ? (
          <EmptyState
            icon={<SearchX />}
            title="No skills match"
            description="Try other words, or clear the filters."
          />
        ) : (
          <EmptyState
            icon={<Blocks />}
            title="No skills yet"
            description="A skill is one thing that an agent can do: what it is for, what it takes, and the steps that do it."
            action={
              <>
                <ImportButton />
                <NewSkillButton />
              </>
            }
          />
        )
      }
    />
  );
}
