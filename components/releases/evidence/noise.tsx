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
  const isUnsure = phase === "staging" && rollout.concerns.some(({ key }) => key === "review: noise");
  if (evidence.noise.length + rollout.ignored.length === 0 && !isUnsure) return null;
  return (
    <Section
      flush
      title="Ignored as noise"
      description="A part of a value that changes between two runs of one version, such as a service's time, is left out. The text around it is compared."
    >
      <ul aria-label="Ignored as noise" className="divide-y">
        {isUnsure && (
          <SampleGroup
            startsOpen
            title="Something that could matter changes from run to run"
            note="No rule can compare it. Read these samples before you accept it."
          >
            <Samples shown={shown} kind="noise" />
          </SampleGroup>
        )}
        {evidence.noise.map(({ key, pairs }) => (
          <LeftOut
            key={key}
            field={key}
            why={`Part of it changed by itself in ${pluralize(pairs, "call")}`}
          />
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
