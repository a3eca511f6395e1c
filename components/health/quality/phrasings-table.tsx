"use client";

import { type ReactNode, useState } from "react";
import { requestHref } from "@/components/routing/request-href";
import { SkillLink } from "@/components/skills/skill-link";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { type Column, DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import type { Phrasing } from "@/lib/insights/quality/scores/score-trigger";
import { pluralize } from "@/lib/platform/pluralize";

const AT_FIRST = 8;

function Outcome({ place, first }: Phrasing): ReactNode {
  if (place === 1) return <Badge tone="success">Found first</Badge>;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <Badge tone={place ? "warning" : "danger"}>{place ? `Place ${place}` : "Missed"}</Badge>
      <span className="text-muted">
        {first ? (
          <>
            <SkillLink name={first} /> wins
          </>
        ) : (
          "Nothing is found"
        )}
      </span>
    </div>
  );
}

const COLUMNS: Column<Phrasing>[] = [
  {
    id: "text",
    header: "Phrasing",
    className: "w-1/2",
    cell: ({ text, agent }) => (
      <Link
        href={requestHref(text, agent ?? undefined)}
        className="wrap-anywhere line-clamp-3 hover:underline"
      >
        {text}
      </Link>
    ),
  },
  {
    id: "agent",
    header: "From",
    hideBelow: "md",
    className: "text-muted",
    csv: ({ agent }) => agent ?? "example",
    cell: ({ agent }) => (agent ? `A request to ${agent}` : "Its examples"),
  },
  {
    id: "outcome",
    header: "When held out",
    csv: { Place: ({ place }) => place, "Found first": ({ first }) => first },
    cell: (phrasing) => <Outcome {...phrasing} />,
  },
];

export function PhrasingsTable({ phrasings }: { phrasings: Phrasing[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (phrasings.length === 0) return null;
  return (
    <>
      <DataTable
        label="Phrasings"
        rows={showsAll ? phrasings : phrasings.slice(0, AT_FIRST)}
        allRows={phrasings}
        rowKey={({ text }) => text}
        columns={COLUMNS}
      />
      {phrasings.length > AT_FIRST && (
        <Button size="sm" className="self-start" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${pluralize(phrasings.length, "phrasing")}`}
        </Button>
      )}
    </>
  );
}
