import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import type { RolloutView } from "@/lib/releases/rollout-view";
import { Outlook } from "./outlook";
import { rolloutHref } from "./rollout-href";

function Collecting({ rollout }: { rollout: RolloutView }): ReactNode {
  const { summary, auto, mode } = rollout;
  return (
    <Callout title={`Collecting evidence: ${summary}`}>
      <p>
        {!rollout.judged_by_searches
          ? "A pair is a call compared on both versions. It is clean if staging did at least as well as stable. "
          : "A new skill or new wording is judged by agents' searches, which are ranked again with it. "}
        {auto && mode !== "ab"
          ? "Once it passes, it is promoted by itself."
          : "Once it passes, it waits for a person."}
      </p>
      <Outlook rollout={rollout} />
    </Callout>
  );
}

function Promoted({ rollout }: { rollout: RolloutView }): ReactNode {
  const { version, base_version, summary, watch, ended_at } = rollout;
  return (
    <Callout
      tone={watch?.needs_review ? "warning" : "success"}
      title={
        <>
          {version} became stable <Time value={ended_at} />. {summary}
        </>
      }
    >
      {watch?.until && (
        <p>
          {base_version} now runs in its shadow, and comes back by itself if {version} turns out worse. The
          watch ends <Time value={watch.until} />.
        </p>
      )}
      {watch?.needs_review && <p>Their results differ. Accept the differences below, or roll back.</p>}
    </Callout>
  );
}

function Superseded({ rollout }: { rollout: RolloutView }): ReactNode {
  const { skill, version, summary, superseded_by, ended_at } = rollout;
  return (
    <Callout
      title={
        <>
          {version} was superseded <Time value={ended_at} />, with no verdict
        </>
      }
    >
      {summary}{" "}
      {superseded_by && (
        <Link href={rolloutHref({ skill, id: superseded_by })} className="link">
          Open the rollout that followed
        </Link>
      )}
    </Callout>
  );
}

/** Where a rollout stands, and what happens next. */
export function Standing({ rollout }: { rollout: RolloutView }): ReactNode {
  const { state, summary, version, base_version, ended_at } = rollout;
  if (state === "collecting") return <Collecting rollout={rollout} />;
  if (state === "promoted") return <Promoted rollout={rollout} />;
  if (state === "superseded") return <Superseded rollout={rollout} />;
  if (state === "needs_review") {
    return (
      <Callout tone="warning" title="It is waiting for a person">
        <ul aria-label="Reasons" className="wrap-anywhere list-disc pl-4">
          {rollout.reasons.map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
        {!rollout.outdated && <Outlook rollout={rollout} />}
      </Callout>
    );
  }
  if (state === "ready") {
    return (
      <Callout tone="success" title={summary}>
        Promote it when you like. Until then it goes on being checked.
      </Callout>
    );
  }
  const outcome = state === "rejected" ? "was rejected" : `was rolled back to ${base_version}`;
  return (
    <Callout
      tone="danger"
      title={
        <>
          {version} {outcome} <Time value={ended_at} />
        </>
      }
    >
      {summary}
    </Callout>
  );
}
