"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { openSkillAction, publishVersionAction } from "@/app/(console)/skills/actions";
import { AccessChanges } from "@/components/releases/rollback/access-changes";
import { useAccessRestore } from "@/components/releases/rollback/use-access-restore";
import { AskForReview } from "@/components/requests/ask-for-review";
import { TakenExamples, takesExamples } from "@/components/routing/editor/taken-examples";
import { usePreview } from "@/components/routing/editor/use-preview";
import { PackageProgress } from "@/components/skills/packages/package-progress";
import { ProblemList } from "@/components/skills/problem-list";
import { useOwner } from "@/components/teams/owned-by";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useAction } from "@/components/ui/use-action";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { CatchUpNotes } from "./catch-up-notes";
import { changedFields } from "./changed-fields";
import { DocumentDiff } from "./document-diff";
import { useCatchUp } from "./use-catch-up";

const MOVES = {
  publish: { label: "Publish", lead: "Publish", done: "Published" },
  back: { label: "Roll back", lead: "Roll back to", done: "Rolled back to" },
  forward: { label: "Roll forward", lead: "Roll forward to", done: "Rolled forward to" },
};

/** `back` and `forward` are for a version that has been stable before. */
export type ReleaseMove = keyof typeof MOVES;

type Props = { name: string; version: string; move: ReleaseMove };

type DialogProps = Props & { opened: OpenedSkill; onClose: () => void };

function ReleaseDialog({ name, version, move, opened, onClose }: DialogProps): ReactNode {
  const { label, lead, done } = MOVES[move];
  const catchingUp = useCatchUp(opened);
  const preview = usePreview(catchingUp.merged, opened.stable, true);
  const access = useAccessRestore(name, version, move !== "publish");
  const publish = useAction(publishVersionAction, {
    quiet: true,
    onFailure: access.again,
    success: (published) => `${done} ${published.version}`,
    onSuccess: ({ warnings }) => {
      onClose();
      for (const { message } of warnings) toast.warning(message);
    },
  });
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      size="lg"
      tone="primary"
      title={`${lead} ${version}?`}
      description={
        move !== "publish"
          ? "It becomes the stable version at once. Its tests are not run, and a disabled skill stays disabled."
          : "Its tests run first. If they pass, agents get it at once."
      }
      confirmLabel={takesExamples(preview) ? `${label} anyway` : label}
      pending={publish.pending || preview.stale || access.stale}
      disabledReason={catchingUp.whyNotReady}
      onConfirm={() => publish.run({ name, version, ...catchingUp.resolution, ...access.fields })}
    >
      {publish.pending && <PackageProgress skill={name} />}
      {publish.failure && (
        <Callout tone="danger" title="Not published">
          {publish.failure.status === 422 ? (
            <ProblemList problems={publish.errors} />
          ) : (
            publish.failure.message
          )}
        </Callout>
      )}
      <CatchUpNotes opened={opened} catchingUp={catchingUp} />
      <AccessChanges {...access} />
      <TakenExamples preview={preview} />
      <DocumentDiff changes={changedFields(opened.stable, catchingUp.merged)} />
    </ConfirmDialog>
  );
}

export function ReleaseButton(props: Props): ReactNode {
  const { name, version, move } = props;
  const { label, lead } = MOVES[move];
  const [opened, setOpened] = useState<OpenedSkill>();
  const compare = useAction(openSkillAction, { refresh: false, onSuccess: setOpened });
  if (useOwner().isReviewed && move === "publish")
    return (
      <AskForReview size="sm" aria-label={`Ask for review of ${version}`} name={name} version={version} />
    );
  return (
    <>
      <Button
        size="sm"
        aria-label={`${lead} ${version}`}
        permission="skills:publish"
        pending={compare.pending}
        onClick={() => compare.run({ name, version })}
      >
        {label}
      </Button>
      {opened && <ReleaseDialog {...props} opened={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
