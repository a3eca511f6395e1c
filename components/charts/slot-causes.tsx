import { type ReactNode, useEffect, useState } from "react";
import type { ActionResult } from "@/app/_server/action-result";
import { listErrorCausesAction } from "@/app/(console)/calls/actions";
import { Callout } from "@/components/ui/callout";
import { Skeleton } from "@/components/ui/skeleton";
import { UNREACHABLE } from "@/components/ui/use-action";
import type { Cause } from "@/lib/insights/counts/error-causes";
import type { CallSeries, Period } from "@/lib/insights/overview/get-call-series";
import { pluralize } from "@/lib/platform/pluralize";
import { CauseList } from "./cause-list";

export function SlotCauses({ period, filter }: { period: Period; filter: CallSeries["filter"] }): ReactNode {
  const [answer, setAnswer] = useState<ActionResult<{ items: Cause[] }>>();
  const { from, to } = period;
  const { agent, tag, skill } = filter;

  useEffect(() => {
    listErrorCausesAction({ from, to, agent, tag, skill }).then(setAnswer, () => setAnswer(UNREACHABLE));
  }, [from, to, agent, tag, skill]);

  if (!answer) return <Skeleton className="h-20" />;
  if (!answer.ok) return <Callout tone="danger">{answer.message}</Callout>;
  const { items } = answer.value;
  const others = items.reduce((left, { calls }) => left - calls, period.failures);
  return (
    <>
      {items.length > 0 && <CauseList causes={items} period={period} filter={filter} />}
      {others > 0 && (
        <p className="text-muted">
          {pluralize(others, "failure has", "failures have")} a cause not listed here.
        </p>
      )}
    </>
  );
}
