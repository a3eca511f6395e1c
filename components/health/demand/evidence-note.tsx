import type { ReactNode } from "react";
import { formatNumber } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { Evidence } from "@/lib/insights/demand/asked";
import { pluralize } from "@/lib/platform/pluralize";

type Props = { evidence: Evidence; kind: "unmet" | "recent"; children: ReactNode };

export function EvidenceNote({ evidence, kind, children }: Props): ReactNode {
  const { searches, since, capped, max_searches, max_requests } = evidence;
  return (
    <p className="max-w-3xl text-muted text-xs">
      Based on {pluralize(searches, `${kind} search`, `${kind} searches`)}
      {since && (
        <>
          {" "}
          since <Time value={since} exact />
        </>
      )}
      . This page reads at most the latest {formatNumber(max_searches)}, and their{" "}
      {formatNumber(max_requests)} most frequent requests
      {capped && <strong className="font-medium text-fg">, and has reached that limit</strong>}. {children}
    </p>
  );
}
