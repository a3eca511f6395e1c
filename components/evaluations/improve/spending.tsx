import type { ReactNode } from "react";
import { formatSpent, formatTokens } from "@/components/evaluations/figures";
import { DefinitionList } from "@/components/ui/definition-list";
import { formatNumber } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import { Section } from "@/components/ui/section";
import type { ImprovementView } from "@/lib/authoring/improve/get-improvement";
import { pluralize } from "@/lib/platform/pluralize";

export function Spending({ improvement }: { improvement: ImprovementView }): ReactNode {
  const { usage, max_requests, model, writer } = improvement;
  return (
    <Section title="Usage">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 tabular-nums">
        <ProgressBar aria-label="Budget used" value={usage.requests} max={max_requests} />
        {formatNumber(usage.requests)} of the budget's {pluralize(max_requests, "request")}
      </div>
      <DefinitionList
        className="tabular-nums"
        items={[
          { term: "Tokens", value: formatTokens(usage) },
          { term: "Cost", value: formatSpent(usage) },
          { term: "Written by", value: writer },
          { term: "Judged by", value: model },
        ]}
      />
    </Section>
  );
}
