import type { ReactNode } from "react";
import { getNextTermsAction } from "@/app/(console)/releases/actions";
import { Callout } from "@/components/ui/callout";
import { formatPercent } from "@/components/ui/format";
import { type Answer, useAnswer } from "@/components/ui/use-answer";
import type { NextTerms } from "@/lib/releases/views/get-next-terms";
import { DEFAULT_SHARE, promotesItself } from "@/lib/skills/rollouts/rollout";

export function useNextTerms(name: string, enabled: boolean): Answer<NextTerms> {
  const { result, stale } = useAnswer(name, () => getNextTermsAction({ name }), { enabled });
  return { result, stale: enabled && stale };
}

/** What staging will do, under the settings that the skill's last rollout left. */
export function StagingTerms({ result }: Answer<NextTerms>): ReactNode {
  if (!result) return null;
  if (!result.ok) {
    return (
      <Callout tone="warning" title="The skill's rollout settings could not be read">
        {result.message} It keeps those of its last rollout, which may be a canary.
      </Callout>
    );
  }
  const { mode, share, hasStable } = result.value;
  const ending = promotesItself(result.value)
    ? "If it passes the gate, it is promoted by itself."
    : "If it passes the gate, it waits for you to promote it.";
  if (mode === "shadow") {
    const trial = hasStable
      ? "It is tried in shadow on real calls, while agents keep stable."
      : "It is judged by agents' searches, and no agent gets it yet.";
    return <Callout>{`${trial} ${ending}`}</Callout>;
  }
  return (
    <Callout
      tone="warning"
      title={`It answers ${formatPercent(share ?? DEFAULT_SHARE)} of users at once, writes included`}
    >
      It keeps the settings of the skill's last rollout, which was{" "}
      {mode === "ab" ? "an A/B test" : "a canary"}. {ending}
    </Callout>
  );
}
