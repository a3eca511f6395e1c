import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { pluralize } from "@/lib/platform/pluralize";
import type { RolloutView } from "@/lib/releases/rollout-view";

/** What is known short of a verdict, and when one is due. */
export function Outlook({ rollout }: { rollout: RolloutView }): ReactNode {
  const { state, ruled_out, calls_waiting, expected_finish, made_up, judged_by_searches } = rollout;
  const awaited = judged_by_searches ? "searches" : "calls with new inputs";
  return (
    <>
      {ruled_out && (
        <p>
          <strong className="font-medium">{ruled_out}</strong> A point is one call in a hundred. Such a bound
          holds in 99 rollouts of 100.
        </p>
      )}
      {calls_waiting > 0 && <p>Still to compare: {pluralize(calls_waiting, "recorded call")}.</p>}
      {made_up && made_up.tried > 0 && made_up.failures.length === 0 && (
        <p>
          No new failure showed on {pluralize(made_up.tried, "made-up input")}. That does not count as
          evidence.
        </p>
      )}
      {(state === "collecting" || (expected_finish && rollout.pairs_left > 0)) && (
        <p>
          {state === "collecting" ? "Verdict due" : "Enough evidence due"}:{" "}
          <Time value={expected_finish} fallback={`not known until ${awaited} arrive`} />.
        </p>
      )}
    </>
  );
}
