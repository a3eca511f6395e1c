"use client";

import type { ReactNode } from "react";
import { useTeams } from "@/components/teams/teams-context";
import { type Column, DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/components/ui/format";
import { NameCell } from "@/components/ui/name-cell";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { useHref } from "@/components/ui/use-href";
import { FIRST_PAGE, useUrlState } from "@/components/ui/use-url-state";
import type { Grouping, Usage, UsageItem } from "@/lib/insights/usage/list-usage";
import { formatCost } from "./format-cost";

/** `none` names the row of the requests that had none. */
const GROUPINGS: { value: Grouping; label: string; none?: string }[] = [
  { value: "agent", label: "Agent", none: "Console and tests" },
  { value: "skill", label: "Skill", none: "No skill, as in chat" },
  { value: "user", label: "User", none: "No user, or past retention" },
  { value: "model", label: "Model" },
  { value: "purpose", label: "Purpose" },
];

const count = (
  id: keyof UsageItem & `${string}s`,
  header: string,
  hideBelow?: "sm" | "md",
): Column<UsageItem> => ({
  id,
  header,
  hideBelow,
  align: "right",
  cell: (item) => formatNumber(item[id]),
});

const FIGURES: Column<UsageItem>[] = [
  count("requests", "Requests", "md"),
  count("input_tokens", "Input"),
  count("cached_tokens", "Cached", "md"),
  count("output_tokens", "Output", "sm"),
  {
    id: "cost",
    header: "Cost",
    align: "right",
    className: "whitespace-nowrap font-medium",
    cell: formatCost,
  },
];

export function GroupingPicker({ by }: { by: Grouping }): ReactNode {
  const url = useUrlState("by");
  return (
    <SegmentedControl
      label="Group by"
      value={by}
      options={GROUPINGS}
      onChange={(value) => url.set({ ...FIRST_PAGE, by: value })}
    />
  );
}

export function UsageTable({ usage: { by, items } }: { usage: Usage }): ReactNode {
  const href = useHref();
  const { all, own } = useTeams();
  const { label = "", none } = GROUPINGS.find(({ value }) => value === by) ?? {};
  const hidesUsers = by === "user" && own.length < all.length;
  const linkTo = (name: string): string | undefined => {
    if (by === "agent") return href({ agent: name, by: "skill", page: null, definitions_page: null });
    return by === "skill" ? `/calls?skill=${encodeURIComponent(name)}` : undefined;
  };
  const nameColumn: Column<UsageItem> = {
    id: "name",
    header: label,
    className: "w-full max-w-0",
    cell: ({ name }) =>
      name === null ? (
        <span className="block truncate font-normal text-muted">
          {hidesUsers ? "No user, another team's, or past retention" : none}
        </span>
      ) : (
        <NameCell name={name} href={linkTo(name)} />
      ),
  };
  return (
    <DataTable
      flush
      label={`Usage by ${by}`}
      rows={items}
      rowKey={({ name }) => name ?? ""}
      columns={[nameColumn, ...FIGURES]}
    />
  );
}
