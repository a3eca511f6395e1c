import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { ImproveAll } from "@/components/evaluations/improve/improve-all";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatNumber } from "@/components/ui/format";
import { LinkButton } from "@/components/ui/link-button";
import type { ImportReport } from "@/lib/authoring/import/report";
import { pluralize } from "@/lib/platform/pluralize";
import { ReportNotes } from "./report-notes";
import { pickableSkills, reportRows } from "./report-rows";
import { ReportTable } from "./report-table";

const PLACES = { stable: "published", staging: "in staging", draft: "in draft" };

export function ImportResult({ report, onReset }: { report: ImportReport; onReset: () => void }): ReactNode {
  const { rows, notes } = useMemo(() => reportRows(report), [report]);
  const summary = useRef<HTMLDivElement>(null);
  // The button that had the focus is gone.
  useEffect(() => summary.current?.focus(), []);

  const saved = pickableSkills(rows);
  const unbound = saved.filter(({ needs_executor }) => needs_executor).length;
  const counts: [count: number, what: string][] = [
    ...Object.entries(PLACES).map(([place, what]): [number, string] => [
      saved.filter(({ channel }) => channel === place).length,
      what,
    ]),
    [saved.filter(({ channel }) => !channel).length, "kept as a version only"],
    [report.imported.length - saved.length, "left alone"],
    [report.rejected.length, "unreadable"],
  ];
  return (
    <div className="flex flex-col gap-3">
      <div ref={summary} tabIndex={-1} className="scroll-mt-40 outline-none">
        <Callout
          tone={saved.length > 0 ? "success" : "warning"}
          title={`Imported ${pluralize(saved.length, "skill")}`}
          action={
            <>
              <LinkButton href="/skills">See the library</LinkButton>
              <LinkButton href="/agents">Grant to agents</LinkButton>
              <ImproveAll names={saved.flatMap(({ name, channel }) => (channel === "stable" ? name : []))} />
              <Button onClick={onReset}>Import more</Button>
            </>
          }
        >
          {counts.flatMap(([count, what]) => (count > 0 ? `${formatNumber(count)} ${what}` : [])).join(", ")}.
        </Callout>
      </div>
      {unbound > 0 && (
        <Callout
          tone="warning"
          title={`${pluralize(unbound, "skill needs", "skills need")} an executor`}
          action={
            <LinkButton variant="primary" href="/skills/~bind">
              Bind executors
            </LinkButton>
          }
        >
          Such a skill has nothing to run here, and a call to it fails. Bind it to the HTTP or MCP server that
          does its work.
        </Callout>
      )}
      {report.connections
        .filter(({ exists }) => !exists)
        .map(({ name, suggested: { base_url } }) => (
          <Callout
            key={name}
            tone="warning"
            title={`There is no connection named ${name}`}
            action={
              <LinkButton
                permission="connections:manage"
                href={`/connections?${new URLSearchParams({ new: name, type: "http", base_url: String(base_url ?? "") })}`}
              >
                Create connection
              </LinkButton>
            }
          >
            Its operations are drafts. Create it, then import the document again to publish them.
          </Callout>
        ))}
      <ReportNotes notes={notes} />
      <ReportTable label="Imported skills" rows={rows} />
    </div>
  );
}
