"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { setSkillStateAction } from "@/app/(console)/skills/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useAction } from "@/components/ui/use-action";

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
    effect:
      "Agents stop seeing it, and it leaves the list of skills. Its versions and calls are kept. A rollout under way ends, and a staged version leaves staging.",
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

export type Move = keyof typeof MOVES;

type Props = { name: string; move: Move } & Pick<ComponentProps<typeof Button>, "variant" | "size" | "icon">;

/** Moves a skill to another state, after asking. */
export function StateButton({ name, move, ...look }: Props): ReactNode {
  const { to, done, effect } = MOVES[move];
  const [asking, setAsking] = useState(false);
  const action = useAction(setSkillStateAction, {
    success: `${done} ${name}`,
    onSuccess: () => setAsking(false),
  });
  return (
    <>
      <Button {...look} permission="skills:publish" onClick={() => setAsking(true)}>
        {move}
      </Button>
      {asking && (
        <ConfirmDialog
          open
          onOpenChange={setAsking}
          title={`${move} ${name}?`}
          description={effect}
          confirmLabel={move}
          tone={to === "active" ? "primary" : "danger"}
          pending={action.pending}
          onConfirm={() => action.run({ name, state: to })}
        />
      )}
    </>
  );
}
