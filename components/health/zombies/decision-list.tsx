"use client";

import { History, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { SkillLink } from "@/components/skills/skill-link";
import { TeamFilter } from "@/components/teams/team-filter";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { type Column, DataTable } from "@/components/ui/data-table";
import { DefinitionList } from "@/components/ui/definition-list";
import { EmptyState } from "@/components/ui/empty-state";
import { ExportSource } from "@/components/ui/export-source";
import { FilterBar } from "@/components/ui/filter-bar";
import { NameCell } from "@/components/ui/name-cell";
import { SearchFilter } from "@/components/ui/search-filter";
import { SelectFilter } from "@/components/ui/select-filter";
import { Time } from "@/components/ui/time";
import type { Decision } from "@/lib/insights/zombies/decision";
import { UndoDialog } from "./undo-dialog";

const ACTIONS = [
  { value: "keep", label: "Kept" },
  { value: "merge", label: "Merged" },
  { value: "archive", label: "Archived" },
];
const STATUSES = [
  { value: "standing", label: "Standing" },
  { value: "undone", label: "Undone" },
];

function Outcome({ into, until }: Decision): ReactNode {
  if (until)
    return (
      <>
        Kept until <Time exact value={until} />
      </>
    );
  return into ? (
    <>
      Merged into <SkillLink name={into} />
    </>
  ) : (
    "Archived"
  );
}

function Details(decision: Decision): ReactNode {
  const { moved, note, decided_by, decided_at, undone_by, undone_at } = decision;
  const quoted = (texts: string[]): string => texts.map((text) => `“${text}”`).join(", ") || "None";
  const items = [
    {
      term: "Decided",
      value: (
        <>
          By {decided_by}, <Time exact value={decided_at} />
        </>
      ),
    },
    note && { term: "Note", value: note },
    moved && { term: "Patterns moved", value: quoted(moved.patterns) },
    moved && { term: "Examples moved", value: quoted(moved.examples) },
    undone_at && {
      term: "Undone",
      value: (
        <>
          By {undone_by}, <Time exact value={undone_at} />
        </>
      ),
    },
  ];
  return <DefinitionList items={items.flatMap((item) => item || [])} />;
}

const COLUMNS: Column<Decision>[] = [
  {
    id: "skill",
    header: "Skill",
    className: "w-full min-w-32 max-w-0",
    cell: (decision) => (
      <>
        <NameCell name={decision.skill} href={`/skills/${decision.skill}`} detail={decision.note} />
        <div className="truncate text-xs md:hidden">
          <Outcome {...decision} />
        </div>
      </>
    ),
  },
  {
    id: "action",
    header: "Decision",
    hideBelow: "md",
    className: "whitespace-nowrap",
    cell: (decision) => <Outcome {...decision} />,
  },
  {
    id: "decided_by",
    header: "By",
    hideBelow: "xl",
    className: "max-w-56 truncate text-muted",
    cell: ({ decided_by }) => decided_by,
  },
  {
    id: "decided_at",
    header: "When",
    hideBelow: "sm",
    className: "text-muted",
    cell: ({ decided_at }) => <Time value={decided_at} />,
  },
];

/** It also labels the row's checkbox, where an id would say nothing. */
function keyOf({ action, skill, decided_at }: Decision): string {
  return `${action} of ${skill} at ${decided_at}`;
}

type Props = { decisions: Decision[]; filters: Record<string, string> };

export function DecisionList({ decisions, filters }: Props): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const [undoing, setUndoing] = useState<Decision[]>();
  const selected = decisions.filter((decision) => ticked.includes(keyOf(decision)) && !decision.undone_at);
  const undoColumn: Column<Decision> = {
    id: "undo",
    header: "Undo",
    hideHeader: true,
    align: "right",
    className: "whitespace-nowrap",
    cell: (decision) =>
      decision.undone_at ? (
        <Badge className="max-w-none">Undone</Badge>
      ) : (
        <Button size="sm" permission="skills:publish" onClick={() => setUndoing([decision])}>
          Undo
        </Button>
      ),
  };
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <FilterBar clears={["q", "action", "status"]}>
          <SearchFilter label="Find a skill" />
          <TeamFilter />
          <SelectFilter label="Decision" param="action" options={ACTIONS} />
          <SelectFilter label="Status" param="status" options={STATUSES} />
        </FilterBar>
        <Button
          icon={<Undo2 />}
          permission="skills:publish"
          disabledReason={selected.length === 0 && "Select some decisions that still stand."}
          onClick={() => setUndoing(selected)}
        >
          Undo selected
        </Button>
      </div>
      <ExportSource list="/zombies/decisions" query={filters}>
        <DataTable
          label="Decisions"
          rows={decisions}
          rowKey={keyOf}
          columns={[...COLUMNS, undoColumn]}
          selection={{ selected: ticked, onChange: setTicked }}
          expanded={(decision) => <Details {...decision} />}
          empty={
            <EmptyState
              icon={<History />}
              title="No decisions to show"
              description="Whatever you keep, merge or archive from the queue is listed here, and can be undone."
            />
          }
        />
      </ExportSource>
      {undoing && <UndoDialog decisions={undoing} onClose={() => setUndoing(undefined)} />}
    </>
  );
}
