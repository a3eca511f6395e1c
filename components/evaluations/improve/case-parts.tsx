import type { ReactNode } from "react";
import { DefinitionList } from "@/components/ui/definition-list";
import { formatNumber } from "@/components/ui/format";
import { LinkButton } from "@/components/ui/link-button";
import { Section } from "@/components/ui/section";
import type { ImprovementView } from "@/lib/authoring/improve/get-improvement";
import { pluralize } from "@/lib/platform/pluralize";

const PARTS = [
  ["propose", "For proposing"],
  ["select", "For selecting"],
  ["report", "For the report"],
] as const;

export function CaseParts({ skill, parts }: Pick<ImprovementView, "skill" | "parts">): ReactNode {
  const items = PARTS.map(([part, term]) => {
    const { cases, own, model_labelled } = parts[part];
    const labelled = model_labelled > 0 ? ` · ${formatNumber(model_labelled)} model-labelled` : "";
    return { term, value: `${pluralize(cases, "case")} · ${formatNumber(own)} for this skill${labelled}` };
  });
  return (
    <Section
      title="Three parts of cases"
      actions={
        <LinkButton size="sm" href={`/evaluations/cases?skill=${skill}`}>
          Its stored cases
        </LinkButton>
      }
    >
      <DefinitionList items={items} className="tabular-nums" />
      <p className="text-muted text-xs">
        No case is in two parts. The other cases are near misses, and those of skills that a new wording could
        take requests from.
      </p>
    </Section>
  );
}
