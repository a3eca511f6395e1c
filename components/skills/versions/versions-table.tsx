"use client";

import { SquarePen } from "lucide-react";
import type { ReactNode } from "react";
import gt from "semver/functions/gt";
import { StageButton } from "@/components/releases/staging/stage-button";
import { ChannelBadge } from "@/components/skills/skill-badges";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { LinkButton } from "@/components/ui/link-button";
import { sentenceCase } from "@/components/ui/sentence-case";
import { Time } from "@/components/ui/time";
import { useHref } from "@/components/ui/use-href";
import { versionLabels } from "@/lib/skills/lineage/verdict";
import type { VersionSummary } from "@/lib/skills/list-versions";
import { ReleaseButton, type ReleaseMove } from "./release-button";

const SOURCES: Record<string, string> = { console: "Console", api: "API", merge: "Merged with stable" };

type ActionsProps = VersionSummary & { name: string; stable: string | null };

function moveTo({ version, published_at, outdated, stable }: ActionsProps): ReleaseMove {
  if (published_at === null || outdated) return "publish";
  return stable && gt(version, stable) ? "forward" : "back";
}

function Actions(props: ActionsProps): ReactNode {
  const { name, version, channels, outdated } = props;
  return (
    <div className="flex justify-end gap-1.5 max-sm:flex-wrap max-sm:py-1.5">
      {!channels.includes("stable") && (outdated || !channels.includes("staging")) && (
        <StageButton name={name} version={version} />
      )}
      {!channels.includes("stable") && <ReleaseButton name={name} version={version} move={moveTo(props)} />}
      <LinkButton
        size="sm"
        variant="ghost"
        aria-label={`Open ${version}`}
        icon={<SquarePen />}
        href={`/skills/${name}?version=${encodeURIComponent(version)}`}
      >
        Open
      </LinkButton>
    </div>
  );
}

const COLUMNS: Column<VersionSummary>[] = [
  {
    id: "version",
    header: "Version",
    cell: ({ version, channels, ...standing }) => (
      <div className="flex items-center gap-x-2 gap-y-1 max-sm:flex-wrap">
        <span className="font-medium font-mono">{version}</span>
        {(channels.includes("stable") ? (["stable"] as const) : channels).map((channel) => (
          <ChannelBadge key={channel} channel={channel} />
        ))}
        {versionLabels({ ...standing, channels }).map((label) => (
          <Badge key={label} tone={standing.verdict ? "danger" : "warning"}>
            {sentenceCase(label)}
          </Badge>
        ))}
      </div>
    ),
  },
  {
    id: "author",
    header: "Author",
    hideBelow: "sm",
    className: "w-1/4 max-w-0 truncate",
    cell: ({ created_by }) => <span title={created_by}>{created_by}</span>,
  },
  {
    id: "source",
    header: "Source",
    hideBelow: "md",
    className: "w-1/5 max-w-0 truncate text-muted",
    cell: ({ source }) => <span title={source}>{SOURCES[source] ?? source}</span>,
  },
  {
    id: "created",
    header: "Saved",
    hideBelow: "sm",
    className: "text-muted",
    cell: ({ created_at }) => <Time value={created_at} />,
  },
  {
    id: "published",
    header: "Last published",
    hideBelow: "xl",
    className: "text-muted",
    cell: ({ published_at }) => <Time value={published_at} />,
  },
];

type Props = { name: string; versions: VersionSummary[]; compared: string; stable: string | null };

export function VersionsTable({ name, versions, compared, stable }: Props): ReactNode {
  const href = useHref();
  return (
    <DataTable
      label="Versions"
      rows={versions}
      rowKey={({ version }) => version}
      rowHref={({ version }) => href({ from: null, to: version })}
      activeKey={compared}
      columns={[
        ...COLUMNS,
        {
          id: "actions",
          header: "Actions",
          hideHeader: true,
          cell: (row) => <Actions name={name} stable={stable} {...row} />,
        },
      ]}
    />
  );
}
