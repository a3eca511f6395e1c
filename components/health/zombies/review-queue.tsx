"use client";

import { Archive, CalendarClock, CircleCheck, Merge, SearchX, Undo2 } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { TeamFilter } from "@/components/teams/team-filter";
import { useTeams } from "@/components/teams/teams-context";
import { Button } from "@/components/ui/button";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { ExportSource } from "@/components/ui/export-source";
import { FilterBar } from "@/components/ui/filter-bar";
import { formatNumber } from "@/components/ui/format";
import { SearchFilter } from "@/components/ui/search-filter";
import { SelectFilter } from "@/components/ui/select-filter";
import { useHref } from "@/components/ui/use-href";
import type { QueuedZombie, Reason, ZombieQueue } from "@/lib/insights/zombies/list-zombies";
import { pluralize } from "@/lib/platform/pluralize";
import { REASONS } from "./reasons";
import { useDecisionDialogs } from "./use-decision-dialogs";
import { KEPT_COLUMNS, REVIEW_COLUMNS } from "./zombie-columns";
import { ZombiePanel } from "./zombie-panel";

type Props = { queue: ZombieQueue; showsKept: boolean };

function NoZombies({ queue, showsKept }: Props): ReactNode {
  if (queue.counts[showsKept ? "kept" : "review"] > 0) {
    return (
      <EmptyState
        icon={<SearchX />}
        title="No zombies match"
        description="Clear the filters, or go back a page."
      />
    );
  }
  return showsKept ? (
    <EmptyState
      icon={<CalendarClock />}
      title="Nothing is being kept"
      description="A zombie that you keep waits here until its date."
    />
  ) : (
    <EmptyState
      icon={<CircleCheck />}
      title="No zombies to review"
      description={`A published skill comes here after ${pluralize(queue.zombie_days, "day")} without a live call.`}
    />
  );
}

export function ReviewQueue({
  queue,
  showsKept,
  filters,
}: Props & { filters: Record<string, string> }): ReactNode {
  const [openName, setOpenName] = useQueryState("zombie");
  const href = useHref();
  const { whyNotMember } = useTeams();
  const [ticked, setTicked] = useState<string[]>([]);
  const closePanel = (): void => void setOpenName(null);
  const { decide, undo, dialog } = useDecisionDialogs(() => {
    setTicked([]);
    if (openName) setOpenName(null, { shallow: false });
  });
  const selected = queue.items.filter(({ name }) => ticked.includes(name));
  const shown = queue.items.find(({ name }) => name === openName);

  function actionsFor(zombies: QueuedZombie[]): ReactNode {
    const shared = {
      permission: "skills:publish",
      disabledReason:
        zombies.length === 0 ? "Select some skills first." : zombies.map(whyNotMember).find(Boolean),
    } as const;
    return (
      <>
        {showsKept && (
          <Button
            {...shared}
            icon={<Undo2 />}
            onClick={() => undo(zombies.flatMap(({ kept }) => kept?.decision ?? []))}
          >
            Undo keep
          </Button>
        )}
        <Button {...shared} icon={<CalendarClock />} onClick={() => decide("keep", zombies)}>
          {showsKept ? "Change date" : "Keep"}
        </Button>
        <Button {...shared} icon={<Merge />} onClick={() => decide("merge", zombies)}>
          Merge
        </Button>
        <Button {...shared} icon={<Archive />} onClick={() => decide("archive", zombies)}>
          Archive
        </Button>
      </>
    );
  }

  const reasons = Object.entries(REASONS).map(([value, { label }]) => ({
    value,
    label: `${label} (${formatNumber(queue.counts[value as Reason])})`,
  }));
  return (
    <>
      <div className="sticky top-12 z-10 -my-2 flex flex-wrap items-center justify-between gap-2 bg-canvas py-2 max-sm:static lg:top-0">
        <FilterBar clears={["q", "reason", "owner"]}>
          <SearchFilter label="Find a zombie" />
          <TeamFilter />
          <SelectFilter label="Why" param="reason" options={reasons} />
          <SelectFilter
            label="Owner"
            param="owner"
            options={queue.owners.map((value) => ({ value, label: value }))}
          />
        </FilterBar>
        <div className="flex flex-wrap items-center gap-2">
          <span role="status" className="text-muted text-xs tabular-nums empty:hidden">
            {selected.length > 0 && `${selected.length} selected`}
          </span>
          {actionsFor(selected)}
        </div>
      </div>
      <ExportSource list="/zombies" query={filters}>
        <DataTable
          label="Zombies"
          rows={queue.items}
          rowKey={({ name }) => name}
          rowHref={({ name }) => href({ zombie: name })}
          activeKey={shown?.name}
          columns={showsKept ? KEPT_COLUMNS : REVIEW_COLUMNS}
          defaultSort={{ id: "since", order: "desc" }}
          selection={{ selected: selected.map(({ name }) => name), onChange: setTicked }}
          empty={<NoZombies queue={queue} showsKept={showsKept} />}
        />
      </ExportSource>
      {shown && !dialog && (
        <ZombiePanel
          zombie={shown}
          days={queue.zombie_days}
          actions={actionsFor([shown])}
          onClose={closePanel}
        />
      )}
      {dialog}
    </>
  );
}
