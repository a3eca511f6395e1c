import type { ReactNode } from "react";
import type { z } from "zod";
import { formatRequests, formatSpent, formatTokens } from "@/components/evaluations/figures";
import { Callout } from "@/components/ui/callout";
import { DefinitionList } from "@/components/ui/definition-list";
import { formatNumber } from "@/components/ui/format";
import type { estimateSchema } from "@/lib/evaluations/estimate-evaluation";
import { sameJson } from "@/lib/platform/json";

type Props = { estimate: z.output<typeof estimateSchema>; compares: boolean };

export function Estimate({ estimate, compares }: Props): ReactNode {
  const { cases, model_labelled, left_out, usage, warnings, changed, models } = estimate;
  const about = [
    formatNumber(cases),
    model_labelled > 0 && `${formatNumber(model_labelled)} model-labelled`,
    left_out > 0 && `${formatNumber(left_out)} more left out`,
  ];
  const isOneModel = sameJson(models.baseline, models.candidate);
  return (
    <>
      <DefinitionList
        className="tabular-nums"
        items={[
          {
            term: "Model",
            value: models.baseline.model + (isOneModel ? "" : ` against ${models.candidate.model}`),
          },
          { term: "Cases", value: about.filter(Boolean).join(" · ") },
          { term: "Requests", value: formatRequests(usage) },
          { term: "Tokens", value: formatTokens(usage) },
          {
            term: "Cost",
            value: formatSpent(usage) + (usage.cost === null ? ": the model's connection has no price" : ""),
          },
        ]}
      />
      {compares && isOneModel && changed.length === 0 && (
        <Callout>Nothing differs that a model reads, so this shows only what it chooses today.</Callout>
      )}
      {cases === 0 && (
        <Callout tone="warning">
          There is no case to ask. Give the agent's skills examples, or add some under Cases.
        </Callout>
      )}
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning" className="wrap-anywhere">
          {warning}
        </Callout>
      ))}
    </>
  );
}
