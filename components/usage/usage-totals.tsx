import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { formatNumber } from "@/components/ui/format";
import { LinkButton } from "@/components/ui/link-button";
import type { UsageFigures } from "@/lib/insights/usage/usage-figures";
import { pluralize } from "@/lib/platform/pluralize";
import { formatCost } from "./format-cost";

export function UsageTotals({ total }: { total: UsageFigures }): ReactNode {
  const { requests, unpriced_requests: unpriced, estimated_requests: estimated } = total;
  const figures = [
    ["Cost", formatCost(total), "In the currency of your prices"],
    [
      "Requests",
      formatNumber(requests),
      estimated > 0 ? `${formatNumber(estimated)} with estimated tokens` : "Counted by their providers",
    ],
    ["Input tokens", formatNumber(total.input_tokens), `${formatNumber(total.cached_tokens)} cached`],
    ["Output tokens", formatNumber(total.output_tokens), "With any reasoning"],
  ];
  return (
    <>
      <section aria-label="Totals" className="grid grid-cols-2 gap-4 lg:grid-cols-4">
        {figures.map(([label, value, note]) => (
          <Card key={label} className="px-4 py-3">
            <p className="text-muted">{label}</p>
            <p className="wrap-anywhere font-semibold text-xl tabular-nums tracking-tight sm:text-2xl">
              {value}
            </p>
            <p className="text-muted text-xs">{note}</p>
          </Card>
        ))}
      </section>
      {unpriced > 0 && (
        <Callout
          tone="warning"
          title={`${pluralize(unpriced, "request")} had no price`}
          action={
            <LinkButton size="sm" href="/connections">
              Connections
            </LinkButton>
          }
        >
          Give each model connection its price. It applies from then on.
        </Callout>
      )}
    </>
  );
}
