import type { ReactNode } from "react";
import { RulingButton } from "@/components/releases/ruling-button";
import { Section } from "@/components/ui/section";
import { pluralize } from "@/lib/platform/pluralize";
import { SampleGroup } from "./sample-group";
import { Samples } from "./samples";
import type { ShownPhase } from "./shown-phase";

function LeftOut({ field, why, children }: { field: string; why: string; children?: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5">
      <span className="wrap-anywhere mr-auto font-mono">{field}</span>
      <span className="text-muted text-xs">{why}</span>
      {children}
    </li>
  );
}

export function Noise({ shown }: { shown: ShownPhase }): ReactNode {
  const { rollout, phase, evidence } = shown;
  if (evidence.noise.length + rollout.ignored.length === 0) return null;
  const coversEverything = phase === "staging" && rollout.concerns.some(({ key }) => key === "review: noise");
  return (
    <Section
      flush
      title="Ignored as noise"
      description="A field that changes even between two runs of one version, such as a time, is not compared."
    >
      <ul aria-label="Ignored as noise" className="divide-y">
        {coversEverything && (
          <SampleGroup
            startsOpen
            title="Noise covers a whole output or write"
            note="Nothing is left to compare by rule. Read these samples before you accept it."
          >
            <Samples shown={shown} kind="noise" />
          </SampleGroup>
        )}
        {evidence.noise.map(({ key, pairs }) => (
          <LeftOut key={key} field={key} why={`Changed by itself in ${pluralize(pairs, "call")}`} />
        ))}
        {rollout.ignored.map((field) => (
          <LeftOut key={`ignored ${field}`} field={field} why="Ignored by an operator">
            <RulingButton rollout={rollout} ruling="reopen" keys={[field]} subject={`ignoring ${field}`} />
          </LeftOut>
        ))}
      </ul>
    </Section>
  );
}
