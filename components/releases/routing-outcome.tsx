"use client";

import type { ReactNode } from "react";
import { MovedRequests } from "@/components/routing/editor/moved-requests";
import { Badge } from "@/components/ui/badge";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/section";
import { pluralize } from "@/lib/platform/pluralize";
import type { ModelRun, RoutingEvidence } from "@/lib/releases/routing-evidence";

function Run({ query, input, output, error, writes, waits_for }: ModelRun): ReactNode {
  return (
    <details>
      <summary className="wrap-anywhere cursor-pointer">
        {query}{" "}
        {waits_for ? (
          <Badge tone="warning">Waits at a read</Badge>
        ) : (
          <Badge tone={error ? "danger" : "success"}>{error ? "Failed" : "Ran"}</Badge>
        )}
      </summary>
      <div className="mt-2 grid gap-2 md:grid-cols-2">
        <JsonView title="Input, from the model" value={input} />
        {(error ?? output) !== undefined && (
          <JsonView title={error ? "Error" : "Output"} value={error ?? output} />
        )}
        {writes.length > 0 && <JsonView title="Captured write, never sent" value={writes} />}
      </div>
    </details>
  );
}

export function RoutingOutcome({ routing }: { routing: RoutingEvidence }): ReactNode {
  const { gained, lost, taken_examples, checked, ranked, runs } = routing;
  const isUnmoved = gained.length + lost.length + taken_examples.length === 0;
  const movedIn = gained.map((move) => ({
    ...move,
    lead: "from",
    skill: move.from,
    exampleOf: move.example_of,
  }));
  const movedOut = lost.map((move) => ({ ...move, lead: "to", skill: move.to, exampleOf: move.example_of }));
  const taken = taken_examples.map(({ query, from, to }) => ({
    query,
    lead: "would find",
    skill: to,
    exampleOf: from,
    isTaken: true,
  }));
  return (
    <Section
      title="Routing"
      description={
        checked > 0
          ? `${pluralize(checked, "known request")} ranked again with its wording. ${pluralize(ranked, "live search", "live searches")} since it was staged.`
          : undefined
      }
    >
      {isUnmoved ? (
        <p className="text-muted">It wins no request from another skill, and loses none.</p>
      ) : (
        <div className="grid gap-6 md:auto-cols-fr md:grid-flow-col">
          <MovedRequests title="Requests won" tone="success" moves={movedIn} />
          <MovedRequests title="Requests lost" tone="danger" moves={movedOut} />
          <MovedRequests title="Examples that lose their skill" tone="warning" moves={taken} />
        </div>
      )}
      {runs.length > 0 && <h3 className="font-medium">Tried by a model, in shadow</h3>}
      {runs.map((run) => (
        <Run key={run.query} {...run} />
      ))}
    </Section>
  );
}
