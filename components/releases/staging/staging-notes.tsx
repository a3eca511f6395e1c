import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { formatNumber } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { pluralize } from "@/lib/platform/pluralize";
import type { Refusals } from "./use-refusals";

export const STAGING_MEANS = "Its tests run first. If they pass, its rollout starts.";

function RefusedCalls({ result, stale }: Refusals): ReactNode {
  if (stale) return <Callout>Checking its input schema against recent calls…</Callout>;
  if (!result) return null;
  if (!result.ok) {
    return (
      <Callout tone="warning" title="Recent calls could not be checked">
        {result.message}
      </Callout>
    );
  }
  const { checked, agents } = result.value;
  if (checked === 0) return <Callout>No recent call is recorded to check its input schema against.</Callout>;
  const recent = pluralize(checked, "recent call");
  if (agents.length === 0)
    return <Callout tone="success">Its input schema refuses none of {recent}.</Callout>;
  const total = agents.reduce((sum, { refused }) => sum + refused, 0);
  return (
    <Callout tone="warning" title={`Its input schema would refuse ${formatNumber(total)} of ${recent}`}>
      <ul aria-label="Agents that would be refused" className="wrap-anywhere mt-1 flex flex-col gap-2">
        {agents.map(({ agent, refused, call_id, fields }) => (
          <li key={agent}>
            <span className="font-mono">{agent}</span>: {pluralize(refused, "call")}.{" "}
            <Link href={`/calls/${call_id}`} target="_blank" className="link">
              Open the latest
            </Link>
            {fields.map(({ path, message }) => (
              <p key={`${path} ${message}`} className="text-xs">
                <span className="font-mono">{path || "input"}</span>: {message}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </Callout>
  );
}

/** For the dialog that confirms staging. `staged` is the version that is there now. */
export function StagingNotes({
  refusals,
  staged,
}: {
  refusals: Refusals;
  staged?: string | null;
}): ReactNode {
  return (
    <>
      <RefusedCalls {...refusals} />
      {staged && (
        <Callout tone="warning">It takes the place of {staged} in staging, which ends that rollout.</Callout>
      )}
    </>
  );
}
