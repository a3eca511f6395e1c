import type { ReactNode } from "react";
import { DefinitionList } from "@/components/ui/definition-list";
import { formatNumber } from "@/components/ui/format";
import type { ContextEvidence } from "@/lib/insights/quality/scores/score-context";
import { pluralize } from "@/lib/platform/pluralize";

function tokens(total: number, parts: Record<string, number>): ReactNode {
  const listed = Object.entries(parts).flatMap(([label, count]) =>
    count ? `${label} ${formatNumber(count)}` : [],
  );
  return (
    <span className="tabular-nums">
      {pluralize(total, "token")}
      {listed.length > 0 && <span className="text-muted">, of which {listed.join(", ")}</span>}
    </span>
  );
}

export function TokenParts({ definition, when_chosen, parts }: ContextEvidence): ReactNode {
  const { description, not_for, input_schema, instructions, examples } = parts;
  return (
    <DefinitionList
      className="border-t pt-4"
      items={[
        {
          term: "Definition",
          value: tokens(definition, { description, '"not for"': not_for, "input schema": input_schema }),
        },
        {
          term: "When chosen",
          value: tokens(when_chosen, { instructions, "examples and prerequisites": examples }),
        },
      ]}
    />
  );
}
