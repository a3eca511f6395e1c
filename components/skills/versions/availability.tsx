import type { ReactNode } from "react";
import { Section } from "@/components/ui/section";
import type { SkillState } from "@/lib/skills/document";
import { type Move, StateButton } from "./state-button";

/** Disable and Enable are in the skill's header, where an operator in a hurry finds them. */
const STATES: Record<SkillState, { meaning: string; move: Move }> = {
  active: { meaning: "Active. Allowed agents get its stable version.", move: "Archive" },
  disabled: { meaning: "Disabled. No agent can see or call it.", move: "Archive" },
  archived: { meaning: "Archived. No agent can call it, and lists leave it out.", move: "Restore" },
};

/** Only undoing its merge makes a merged skill active again. */
const MERGED_STATES: typeof STATES = {
  ...STATES,
  disabled: { meaning: "Merged and disabled. Its name no longer redirects.", move: "Redirect" },
  archived: { meaning: "Merged. Lists leave it out, and its name redirects.", move: "Disable" },
};

type Props = { name: string; state: SkillState; isMerged?: boolean };

export function Availability({ name, state, isMerged }: Props): ReactNode {
  const { meaning, move } = (isMerged ? MERGED_STATES : STATES)[state];
  return (
    <Section title="Availability" description={meaning} actions={<StateButton name={name} move={move} />} />
  );
}
