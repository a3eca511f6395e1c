import type { ReactNode } from "react";
import { callsHref } from "@/components/calls/calls-href";
import { DefinitionList } from "@/components/ui/definition-list";
import { formatNumber } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { LIVE_DAYS } from "@/lib/insights/quality/assess-skill";
import { failedCallsHref, type Period } from "@/lib/insights/quality/scores/places";
import type { CorrectnessEvidence } from "@/lib/insights/quality/scores/score-correctness";
import { pluralize } from "@/lib/platform/pluralize";

type Props = { name: string; period: Period; evidence: CorrectnessEvidence };

const LINK = "text-accent tabular-nums hover:underline";

export function LiveResults({ name, period, evidence: { succeeded, faults, excused } }: Props): ReactNode {
  const byKind = (failures: typeof faults): ReactNode => (
    <span className="flex flex-wrap gap-x-4">
      {failures.length === 0 && "None"}
      {failures.map(({ kind, calls }) => (
        <Link key={kind} href={failedCallsHref(name, period, kind)} className={LINK}>
          {formatNumber(calls)} {kind.replace("_", " ")}
        </Link>
      ))}
    </span>
  );
  const succeededHref = callsHref({ skill: name, origin: "live", status: "succeeded", ...period });
  return (
    <div className="flex flex-col gap-2 border-t pt-4">
      <h3 className="font-medium">Live calls in the last {LIVE_DAYS} days</h3>
      <DefinitionList
        items={[
          {
            term: "Succeeded",
            value: (
              <Link href={succeededHref} className={LINK}>
                {pluralize(succeeded, "call")}
              </Link>
            ),
          },
          { term: "Its faults", value: byKind(faults) },
          { term: "Not judged", value: byKind(excused) },
        ]}
      />
      <p className="text-muted text-xs">
        A business refusal, a model's invalid arguments, a denial, something not found and a call stopped at a
        gate are not the skill's fault. They count neither for nor against it.
      </p>
    </div>
  );
}
