"use client";

import type { ReactNode } from "react";
import { setRolloutAction } from "@/app/(console)/releases/actions";
import { Button } from "@/components/ui/button";
import { formatPercent } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { useAction } from "@/components/ui/use-action";
import { pluralize } from "@/lib/platform/pluralize";
import { cleanPairsNeeded } from "@/lib/releases/gate/betting-test";
import { LATENCY_MARGIN } from "@/lib/releases/gate/judge";
import type { RolloutView } from "@/lib/releases/rollout-view";
import { DecisionButton } from "./decision-button";
import { ReplayButton } from "./replay-button";
import { useDeliberateClick } from "./use-deliberate-click";

const WIDER_MARGINS = [0.02, 0.05, 0.1, 0.2];

function Shortcut({ button, children }: { button: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className="flex flex-1 basis-56 flex-col items-start justify-between gap-2.5">
      <p>{children}</p>
      {button}
    </li>
  );
}

function WiderMargin({ rollout, margin }: { rollout: RolloutView; margin: number }): ReactNode {
  const widen = useAction(setRolloutAction, { success: "Margin widened" });
  const click = useDeliberateClick(() =>
    widen.run({ name: rollout.skill, id: rollout.id, margin, if_match: { margin: rollout.margin } }),
  );
  const left = Math.max(
    cleanPairsNeeded(rollout, margin),
    cleanPairsNeeded(rollout.latency, Math.max(LATENCY_MARGIN, margin)),
  );
  return (
    <Shortcut
      button={
        <Button size="sm" permission="skills:publish" pending={widen.pending} {...click}>
          Widen the margin to {formatPercent(margin)}
        </Button>
      }
    >
      Ask for less proof: {left > 0 ? pluralize(left, "more clean pair") : "it would have enough now"}. A
      version that fails up to {formatPercent(margin)} more of its calls could then pass, if no sampled call
      shows it.
    </Shortcut>
  );
}

export function Shortcuts({ rollout, replayable }: { rollout: RolloutView; replayable: number }): ReactNode {
  const { skill, version } = rollout;
  const wider = WIDER_MARGINS.find((margin) => margin > rollout.margin);
  return (
    <Section
      title="Finish sooner"
      description={
        rollout.expected_finish
          ? "At the rate so far, the evidence will take days."
          : "If this skill is seldom called, you need not wait."
      }
    >
      <ul className="flex flex-wrap gap-x-8 gap-y-5">
        <Shortcut
          button={
            <ReplayButton
              size="sm"
              skill={skill}
              disabledReason={replayable === 0 && "There is none to replay."}
            >
              Replay recorded calls
            </ReplayButton>
          }
        >
          Use calls that agents have already made. {pluralize(replayable, "is", "are")} recorded and not yet
          compared.
        </Shortcut>
        {wider && <WiderMargin rollout={rollout} margin={wider} />}
        <Shortcut
          button={
            <DecisionButton size="sm" rollout={rollout} decision="promote">
              Promote with rollback armed
            </DecisionButton>
          }
        >
          Go live now. For a day {rollout.base_version} runs in its shadow, and comes back if {version} fails
          more often or is much slower.
        </Shortcut>
      </ul>
    </Section>
  );
}
