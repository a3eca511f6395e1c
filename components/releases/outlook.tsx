import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { pluralize } from "@/lib/platform/pluralize";
import type { RolloutView } from "@/lib/releases/rollout-view";
import { RulingButton } from "./ruling-button";

const COUNT_THEM = {
  label: "Count them",
  done: "Counted",
  effect: "For a version that was not written to pass these calls.",
};
const LEAVE_OUT = { label: "Undo", done: "Undone", effect: "They no longer count." };

/** What is known short of a verdict, and when one is due. */
export function Outlook({ rollout }: { rollout: RolloutView }): ReactNode {
  const { state, ruled_out, calls_waiting, expected_finish, made_up, reused, judged_by_searches } = rollout;
  const awaited = judged_by_searches ? "searches" : "calls with new inputs";
  return (
    <div className="mt-2 flex flex-col gap-2 empty:hidden">
      {ruled_out && (
        <p>
          <strong className="font-medium">{ruled_out}</strong> A point is one call in a hundred that fails or
          differs. Such a bound holds in 99 rollouts of 100.
          {judged_by_searches && " It says nothing of which requests find the skill."}
        </p>
      )}
      {calls_waiting > 0 && <p>Still to compare: {pluralize(calls_waiting, "recorded call")}.</p>}
      {reused && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <p className="min-w-0">
            {reused.accepted ? "Counted on an operator's word" : "Compared, but not counted"}:{" "}
            {pluralize(reused.pairs, "reused call")}. An earlier version went wrong on a few of them, and a
            fix for just those would pass them all.
          </p>
          <RulingButton
            rollout={rollout}
            ruling={reused.accepted ? "reopen" : "accept"}
            keys={[reused.key]}
            subject="reused calls"
            words={reused.accepted ? LEAVE_OUT : COUNT_THEM}
          />
        </div>
      )}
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
    </div>
  );
}
