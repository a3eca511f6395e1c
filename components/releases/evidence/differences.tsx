"use client";

import type { ReactNode } from "react";
import { RulingButton } from "@/components/releases/ruling-button";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/section";
import { pluralize } from "@/lib/platform/pluralize";
import { explainDifference, isWithin } from "@/lib/releases/evidence/difference-keys";
import type { DifferenceGroup } from "@/lib/releases/evidence/weigh-pairs";
import type { RolloutView } from "@/lib/releases/rollout-view";
import { SampleGroup } from "./sample-group";
import { Samples } from "./samples";
import type { ShownPhase } from "./shown-phase";

function Rulings({
  rollout,
  group: { key, status },
}: {
  rollout: RolloutView;
  group: DifferenceGroup;
}): ReactNode {
  const { field } = explainDifference(key);
  const about = { rollout, subject: key };
  if (status === "open" || status === "noise") {
    return (
      <>
        {status === "noise" && <Badge>Did not repeat</Badge>}
        {field && <RulingButton {...about} ruling="ignore" keys={[field]} />}
        <RulingButton {...about} ruling="accept" keys={[key]} />
      </>
    );
  }
  const isAccepted = status === "accepted";
  const undone = isAccepted ? [key] : rollout.ignored.filter((each) => isWithin(key, each));
  return (
    <>
      <Badge tone={isAccepted ? "success" : "neutral"}>{isAccepted ? "Accepted" : "Ignored"}</Badge>
      <RulingButton {...about} ruling="reopen" keys={undone} />
    </>
  );
}

export function Differences({
  shown,
  acceptedReads,
}: {
  shown: ShownPhase;
  acceptedReads: string[];
}): ReactNode {
  const { rollout, evidence } = shown;
  const seen = evidence.differences;
  // Accepting a read drops the pairs that stopped at it. It is still listed, so that it can be undone.
  const reads = acceptedReads.filter((read) => !seen.some(({ key }) => key === read));
  const groups = [...seen, ...reads.map((key): DifferenceGroup => ({ key, pairs: 0, status: "accepted" }))];
  const firstOpen = groups.find(({ status }) => status === "open");
  return (
    <Section
      flush
      title="Differences"
      description={
        groups.length > 0
          ? `What the new version did otherwise on the same call. ${shown.phase === "staging" ? "One that is in a write, or that repeats, holds the promotion until you rule on it." : "Accept what is intended, or roll back."}`
          : "None has been seen."
      }
    >
      {groups.length > 0 && (
        <ul aria-label="Differences" className="divide-y">
          {groups.map((group) => {
            const { subject, meaning } = explainDifference(group.key);
            return (
              <SampleGroup
                key={group.key}
                title={meaning}
                note={
                  <>
                    {subject && <span className="mr-2 font-mono">{subject}</span>}
                    {group.pairs > 0 && pluralize(group.pairs, "call")}
                  </>
                }
                actions={<Rulings rollout={rollout} group={group} />}
                startsOpen={group === firstOpen}
              >
                <Samples shown={shown} kind="difference" difference={group.key} />
              </SampleGroup>
            );
          })}
        </ul>
      )}
    </Section>
  );
}
