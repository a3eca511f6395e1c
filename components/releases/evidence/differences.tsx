"use client";

import type { ReactNode } from "react";
import { RulingButton } from "@/components/releases/ruling-button";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/section";
import { pluralize } from "@/lib/platform/pluralize";
import type { DifferenceGroup } from "@/lib/releases/evidence/weigh-pairs";
import type { RolloutView } from "@/lib/releases/rollout-view";
import { isWithin } from "@/lib/releases/shadow/differing-fields";
import { readDifference } from "./read-difference";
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
  const { subject, isField } = readDifference(key);
  const about = { rollout, subject: key };
  if (status === "open") {
    return (
      <>
        {isField && <RulingButton {...about} ruling="ignore" keys={[subject]} />}
        <RulingButton {...about} ruling="accept" keys={[key]} />
      </>
    );
  }
  const isAccepted = status === "accepted";
  const undone = isAccepted ? [key] : rollout.ignored.filter((field) => isWithin(key, field));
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
  const seen = evidence.differences.filter(({ status }) => status !== "noise");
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
          ? "Both versions succeeded, with other results. That counts against the new one until you accept it."
          : "None has been seen."
      }
    >
      {groups.length > 0 && (
        <ul aria-label="Differences" className="divide-y">
          {groups.map((group) => {
            const { subject, meaning } = readDifference(group.key);
            return (
              <SampleGroup
                key={group.key}
                title={<span className="font-mono">{subject}</span>}
                note={group.pairs > 0 ? `${meaning} · ${pluralize(group.pairs, "call")}` : meaning}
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
