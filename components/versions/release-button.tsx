"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { openSkillAction, publishVersionAction } from "@/app/(console)/skills/actions";
import { AccessChanges } from "@/components/releases/rollback/access-changes";
import { useAccessRestore } from "@/components/releases/rollback/use-access-restore";
import { TakenExamples, takesExamples } from "@/components/routing/editor/taken-examples";
import { usePreview } from "@/components/routing/editor/use-preview";
import { ProblemList } from "@/components/skills/problem-list";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useAction } from "@/components/ui/use-action";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { changedFields } from "./changed-fields";
import { DocumentDiff } from "./document-diff";

const MOVES = {
  publish: { label: "Publish", lead: "Publish", done: "Published" },
  back: { label: "Roll back", lead: "Roll back to", done: "Rolled back to" },
  forward: { label: "Roll forward", lead: "Roll forward to", done: "Rolled forward to" },
};

/** `back` and `forward` are for a version that has been stable before. */
export type ReleaseMove = keyof typeof MOVES;

type Props = { name: string; version: string; move: ReleaseMove };

export function ReleaseButton({ name, version, move }: Props): ReactNode {
  const { label, lead, done } = MOVES[move];
  const [opened, setOpened] = useState<OpenedSkill>();
  const preview = usePreview(opened?.shown, opened?.stable, true);
  const access = useAccessRestore(name, version, opened !== undefined && move !== "publish");
  const compare = useAction(openSkillAction, {
    refresh: false,
    onSuccess: setOpened,
  });
  const publish = useAction(publishVersionAction, {
    quiet: true,
    onFailure: access.again,
    success: `${done} ${version}`,
    onSuccess: ({ warnings }) => {
      setOpened(undefined);
      for (const { message } of warnings) toast.warning(message);
    },
  });
  const title = `${lead} ${version}`;
  return (
    <>
      <Button
        size="sm"
        aria-label={title}
        permission="skills:publish"
        pending={compare.pending}
        onClick={() => {
          publish.reset();
          preview.again();
          access.again();
          compare.run({ name, version });
        }}
      >
        {label}
      </Button>
      {opened && (
        <ConfirmDialog
          open
          onOpenChange={() => setOpened(undefined)}
          size="lg"
          tone="primary"
          title={`${title}?`}
          description={
            move !== "publish"
              ? "It becomes the stable version at once. Its tests are not run, and a disabled skill stays disabled."
              : "Its tests run first. If they pass, agents get it at once."
          }
          confirmLabel={takesExamples(preview) ? `${label} anyway` : label}
          pending={publish.pending || preview.stale || access.stale}
          onConfirm={() => publish.run({ name, version, ...access.fields })}
        >
          {publish.failure && (
            <Callout tone="danger" title="Not published">
              {publish.errors.length > 0 ? (
                <ProblemList problems={publish.errors} />
              ) : (
                publish.failure.message
              )}
            </Callout>
          )}
          <AccessChanges {...access} />
          <TakenExamples preview={preview} />
          <DocumentDiff changes={changedFields(opened.stable, opened.shown)} />
        </ConfirmDialog>
      )}
    </>
  );
}
