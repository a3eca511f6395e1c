"use client";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Section } from "@/components/ui/section";
import { Select } from "@/components/ui/select";
import { useUrlState } from "@/components/ui/use-url-state";
import { versionLabels } from "@/lib/skills/lineage/verdict";
import type { VersionSummary } from "@/lib/skills/list-versions";
import type { FieldChange } from "./changed-fields";
import { DocumentDiff } from "./document-diff";

type Props = { versions: VersionSummary[]; from?: string; to: string; changes: FieldChange[] };

function optionOf(summary: VersionSummary): string {
  const labels = [...summary.channels.slice(-1), ...versionLabels(summary)];
  return labels.length > 0 ? `${summary.version} (${labels.join(", ")})` : summary.version;
}

export function CompareVersions({ versions, from, to, changes }: Props): ReactNode {
  const url = useUrlState("from", "to");
  const picker = (end: "from" | "to", label: string, value = ""): ReactNode => (
    <Select
      aria-label={label}
      value={value}
      className="max-w-40"
      onChange={({ target }) => url.set({ from, to, [end]: target.value })}
    >
      {value === "" && <option value="">Nothing</option>}
      {versions.map((each) => (
        <option key={each.version} value={each.version}>
          {optionOf(each)}
        </option>
      ))}
    </Select>
  );
  return (
    <Section
      id="compare"
      title="Compare"
      description={from ? `What changes from ${from} to ${to}.` : `All of ${to}, the first version.`}
      actions={
        <>
          {picker("from", "From version", from)}
          <ArrowRight className="text-muted" />
          {picker("to", "To version", to)}
        </>
      }
    >
      <DocumentDiff key={`${from} ${to}`} changes={changes} />
    </Section>
  );
}
