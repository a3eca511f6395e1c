"use client";

import { Cog, KeyRound, ScrollText, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { rolloutHref } from "@/components/releases/rollout-href";
import { type Column, DataTable } from "@/components/ui/data-table";
import { DiffView } from "@/components/ui/diff-view";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { sentenceCase } from "@/components/ui/sentence-case";
import { Time } from "@/components/ui/time";
import type { AuditEvent } from "@/lib/access/audit/list-audit-events";

const SUBJECT_PAGES: Record<string, (name: string, after: unknown) => string> = {
  skill: (name) => `/skills/${name}`,
  rollout: (skill, after) => {
    const { rollout_id, new_version } = (after ?? {}) as { rollout_id?: string; new_version?: string };
    return rolloutHref({ skill, id: rollout_id, version: new_version });
  },
  agent: (name) => `/agents/${name}`,
  call: (id) => `/calls/${id}`,
  connection: () => "/connections",
  user: () => "/settings/users",
  token: () => "/settings/tokens",
};

/** These rule on one difference, and their names read as if on the whole rollout. */
const WORDING: Record<string, string> = {
  "rollout.accepted": "Difference accepted",
  "rollout.ignored": "Difference ignored",
  "rollout.reopened": "Difference reopened",
};

function Subject({ action, subject, after }: AuditEvent): ReactNode {
  const [kind = "", happened = ""] = action.split(".");
  const isGone = ["removed", "deleted", "revoked"].includes(happened);
  const href = isGone ? undefined : SUBJECT_PAGES[kind]?.(encodeURIComponent(subject), after);
  return (
    <div className="truncate" title={subject}>
      {href ? (
        <Link href={href} className="link">
          {subject}
        </Link>
      ) : (
        subject
      )}
    </div>
  );
}

function Actor({ kind, name }: AuditEvent["actor"]): ReactNode {
  const Icon = { user: UserRound, token: KeyRound }[kind] ?? Cog;
  return (
    <div className="flex w-56 items-center gap-2 text-muted" title={name}>
      <Icon role="img" aria-label={kind} className="size-3.5" />
      <span className="truncate">{name}</span>
    </div>
  );
}

function Detail({ actor, at, before, after }: AuditEvent): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <p className="wrap-anywhere text-muted text-xs">
        By {actor.name} ({actor.kind}) on <Time value={at} exact />
      </p>
      {before === null && after === null ? (
        <p className="text-muted">No values are recorded for this change.</p>
      ) : (
        <DiffView before={before} after={after} />
      )}
    </div>
  );
}

const COLUMNS: Column<AuditEvent>[] = [
  {
    id: "action",
    header: "Change",
    className: "max-sm:w-full max-sm:max-w-0 sm:min-w-52",
    cell: (event) => (
      <>
        <div className="font-medium">{WORDING[event.action] ?? sentenceCase(event.action)}</div>
        <div className="sm:hidden">
          <Subject {...event} />
        </div>
      </>
    ),
  },
  {
    id: "subject",
    header: "Subject",
    hideBelow: "sm",
    className: "w-full max-w-0",
    cell: (event) => <Subject {...event} />,
  },
  { id: "actor", header: "Actor", hideBelow: "md", cell: ({ actor }) => <Actor {...actor} /> },
  {
    id: "at",
    header: "When",
    align: "right",
    className: "text-muted sm:min-w-32",
    cell: ({ at }) => <Time value={at} />,
  },
];

export function AuditTable({ events }: { events: AuditEvent[] }): ReactNode {
  return (
    <DataTable
      label="Audit log"
      rows={events}
      rowKey={({ id }) => id}
      columns={COLUMNS}
      expanded={(event) => <Detail {...event} />}
      empty={
        <EmptyState
          icon={<ScrollText />}
          title="No changes match"
          description="Widen the time range, or clear the filters."
        />
      }
    />
  );
}
