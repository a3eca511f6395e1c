import type { ReactNode } from "react";
import { Section } from "@/components/ui/section";
import { pluralize } from "@/lib/platform/pluralize";
import { SampleGroup } from "./sample-group";
import { Samples } from "./samples";
import type { ShownPhase } from "./shown-phase";

export function Failures({ shown }: { shown: ShownPhase }): ReactNode {
  const { rollout, evidence } = shown;
  const failed = evidence.losses - evidence.differing;
  // Ten failures in a row end a rollout even when they are all repeats, which the counts leave out.
  const mayHaveFailed =
    failed > 0 || (evidence.pairs > 0 && ["rejected", "rolled_back"].includes(rollout.state));
  if (!mayHaveFailed && evidence.wins === 0) return null;
  return (
    <Section flush title="Failures" description="Calls that one version passed and the other failed.">
      <ul aria-label="Failures" className="divide-y">
        {mayHaveFailed && (
          <SampleGroup
            title={`Only ${rollout.version} failed`}
            note={pluralize(failed, "distinct input")}
            startsOpen={failed > 0 && !evidence.differences.some(({ status }) => status === "open")}
          >
            <Samples shown={shown} kind="failure" empty="There was no such call." />
          </SampleGroup>
        )}
        {evidence.wins > 0 && (
          <SampleGroup
            title={`Only ${rollout.base_version} failed`}
            note={pluralize(evidence.wins, "distinct input")}
          >
            <Samples shown={shown} kind="win" />
          </SampleGroup>
        )}
      </ul>
    </Section>
  );
}
