"use client";

import { type ReactNode, useState } from "react";
import { openSkillAction, saveSkillAction } from "@/app/(console)/skills/actions";
import { ProblemList } from "@/components/skills/problem-list";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useAction } from "@/components/ui/use-action";
import { changedFields } from "@/components/versions/changed-fields";
import { DocumentDiff } from "@/components/versions/document-diff";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { STAGING_MEANS, StagingNotes } from "./staging-notes";
import { StagingTerms, useNextTerms } from "./staging-terms";
import { useRefusals } from "./use-refusals";

function StageDialog({ opened, onClose }: { opened: OpenedSkill; onClose: () => void }): ReactNode {
  const { shown, stable, channels, etag } = opened;
  const refusals = useRefusals(shown, true);
  const terms = useNextTerms(shown.name, true);
  const stage = useAction(saveSkillAction, {
    quiet: true,
    success: ({ version }) => `Staged ${version}`,
    onSuccess: onClose,
  });
  // Saving a definition that a version already holds moves the channel to that version.
  const document = { ...shown, allowed_agents: undefined, allowed_roles: undefined };
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      size="lg"
      tone="primary"
      title={`Stage ${shown.version}?`}
      description={STAGING_MEANS}
      confirmLabel={refusals.refusesAny ? "Stage anyway" : "Stage"}
      pending={stage.pending || refusals.stale || terms.stale}
      onConfirm={() => stage.run({ name: shown.name, channel: "staging", document, if_match: etag })}
    >
      {stage.failure && (
        <Callout tone="danger" title="Not staged">
          {stage.errors.length > 0 ? <ProblemList problems={stage.errors} /> : stage.failure.message}
        </Callout>
      )}
      <StagingTerms {...terms} />
      <StagingNotes refusals={refusals} staged={channels.staging} />
      <DocumentDiff changes={changedFields(stable, shown)} />
    </ConfirmDialog>
  );
}

export function StageButton({ name, version }: { name: string; version: string }): ReactNode {
  const [opened, setOpened] = useState<OpenedSkill>();
  const open = useAction(openSkillAction, { refresh: false, onSuccess: setOpened });
  return (
    <>
      <Button
        size="sm"
        aria-label={`Stage ${version}`}
        permission="skills:publish"
        pending={open.pending}
        onClick={() => open.run({ name, version })}
      >
        Stage
      </Button>
      {opened && <StageDialog opened={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
