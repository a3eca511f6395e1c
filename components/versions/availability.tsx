"use client";

import { type ReactNode, useState } from "react";
import { setSkillStateAction } from "@/app/(console)/skills/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Section } from "@/components/ui/section";
import { useAction } from "@/components/ui/use-action";
import type { SkillState } from "@/lib/skills/document";

const MOVES = {
  Disable: {
    to: "disabled",
    done: "Disabled",
    effect: "Agents stop seeing it at once. You can enable it again.",
  },
  Enable: { to: "active", done: "Enabled", effect: "Its allowed agents get the stable version at once." },
  Archive: {
    to: "archived",
    done: "Archived",
    effect: "Agents stop seeing it, and it leaves the list of skills. Its versions and calls are kept.",
  },
  Restore: {
    to: "active",
    done: "Restored",
    effect: "It returns to the list, and its allowed agents get the stable version at once.",
  },
  Redirect: {
    to: "archived",
    done: "Redirected",
    effect: "Calls to its name reach the skill that it was merged into again.",
  },
} as const;

type Move = keyof typeof MOVES;

const STATES: Record<SkillState, { meaning: string; moves: Move[] }> = {
  active: {
    meaning: "Active. Allowed agents get its stable version.",
    moves: ["Disable", "Archive"],
  },
  disabled: { meaning: "Disabled. No agent can see or call it.", moves: ["Enable", "Archive"] },
  archived: { meaning: "Archived. No agent can call it, and lists leave it out.", moves: ["Restore"] },
};

/** Only undoing its merge makes a merged skill active again. */
const MERGED_STATES: typeof STATES = {
  ...STATES,
  disabled: { meaning: "Merged and disabled. Its name no longer redirects.", moves: ["Redirect"] },
  archived: { meaning: "Merged. Lists leave it out, and its name redirects.", moves: ["Disable"] },
};

type Props = { name: string; state: SkillState; isMerged?: boolean };

export function Availability({ name, state, isMerged }: Props): ReactNode {
  const { meaning, moves } = (isMerged ? MERGED_STATES : STATES)[state];
  const [asked, setAsked] = useState<Move>();
  const move = useAction(setSkillStateAction, {
    success: asked && `${MOVES[asked].done} ${name}`,
    onSuccess: () => setAsked(undefined),
  });
  return (
    <>
      <Section
        title="Availability"
        description={meaning}
        actions={moves.map((label) => (
          <Button key={label} permission="skills:publish" onClick={() => setAsked(label)}>
            {label}
          </Button>
        ))}
      />
      {asked && (
        <ConfirmDialog
          open
          onOpenChange={() => setAsked(undefined)}
          title={`${asked} ${name}?`}
          description={MOVES[asked].effect}
          confirmLabel={asked}
          tone={MOVES[asked].to === "active" ? "primary" : "danger"}
          pending={move.pending}
          onConfirm={() => move.run({ name, state: MOVES[asked].to })}
        />
      )}
    </>
  );
}
