import type { ReactNode } from "react";
import { useState } from "react";
import { STAGING_MEANS, StagingNotes } from "@/components/releases/staging/staging-notes";
import { StagingTerms, useNextTerms } from "@/components/releases/staging/staging-terms";
import { useRefusals } from "@/components/releases/staging/use-refusals";
import { REVIEW_MEANS } from "@/components/requests/ask-for-review";
import { RequestNote } from "@/components/requests/request-note";
import { TakenExamples, takesExamples } from "@/components/routing/editor/taken-examples";
import { usePreview } from "@/components/routing/editor/use-preview";
import type { Edit } from "@/components/skills/editor/use-edit";
import { PackageProgress } from "@/components/skills/packages/package-progress";
import { ProblemList } from "@/components/skills/problem-list";
import { changedFields } from "@/components/skills/versions/changed-fields";
import { DocumentDiff } from "@/components/skills/versions/document-diff";
import { ReplacedNote } from "@/components/skills/versions/replaced-note";
import { VerdictNote } from "@/components/skills/versions/verdict-note";
import { useTeams } from "@/components/teams/teams-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { INTENT_LABELS, isAccessChange } from "./intents";
import type { Attempt } from "./use-saving";

const MEANINGS = {
  draft: "Agents do not get a draft until it is published.",
  stage: STAGING_MEANS,
  publish: "Its tests run first. If they pass, agents get it at once.",
  review: `It is saved first. ${REVIEW_MEANS}`,
  access: "This makes no new version.",
};

const OUTCOMES = {
  draft: "saved",
  stage: "staged",
  publish: "published",
  review: "sent for review",
  access: "saved",
};

type Props = {
  attempt: Attempt;
  edit: Edit;
  team?: string;
  onConfirm: (note: string) => void;
  onClose: () => void;
  onPick: (path: string) => void;
};

export function SaveDialog({
  attempt,
  edit: { opened, draft, lineage, catchUp },
  team,
  onConfirm,
  onClose,
  onPick,
}: Props): ReactNode {
  const { intent, blockers, failure, pending } = attempt;
  const [note, setNote] = useState("");
  const { several } = useTeams();
  const goesLive = intent === "publish" || intent === "review";
  const releases = goesLive || intent === "stage";
  const before = releases ? opened?.stable : opened?.latest;
  const changes = changedFields(before, draft);
  const changesAccess = changedFields(opened?.latest, draft).some(isAccessChange);
  const blocked = releases && blockers.length > 0;
  const checksRouting = goesLive && !blocked && !draft.serve_as;
  const preview = usePreview(draft, opened?.stable, checksRouting);
  const checksCalls = intent === "stage" && !blocked && opened !== undefined;
  const refusals = useRefusals(draft, checksCalls);
  const terms = useNextTerms(draft.name, intent === "stage" && !blocked);
  const theirDraft = opened?.channels.draft !== opened?.channels.stable && opened?.channels.draft;
  const displaces =
    (intent === "draft" || intent === "review") && theirDraft && !lineage?.builtOn.includes(theirDraft);
  const notDone = `Not ${OUTCOMES[intent]}`;

  function pick(path: string): void {
    onClose();
    onPick(path);
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={`${INTENT_LABELS[intent]}: ${draft.name}`}
      description={`${before ? `Compared with ${before.version}. ` : ""}${MEANINGS[intent]}`}
      footer={
        <>
          <Button onClick={onClose}>Keep editing</Button>
          <Button
            variant="primary"
            autoFocus={intent === "draft"}
            pending={pending || refusals.stale || terms.stale || (checksRouting && preview.stale)}
            disabledReason={blocked && "Fix the problems above, or save a draft."}
            onClick={() => onConfirm(note.trim())}
          >
            {INTENT_LABELS[intent]}
            {(takesExamples(preview) || refusals.refusesAny) && " anyway"}
          </Button>
        </>
      }
    >
      {pending && <PackageProgress skill={draft.name} />}
      {failure && (
        <Callout tone="danger" title={notDone}>
          {failure.errors.length > 0 ? (
            <ProblemList problems={failure.errors} onPick={pick} />
          ) : (
            failure.message
          )}
        </Callout>
      )}
      {!failure && intent !== "access" && blockers.length > 0 && (
        <Callout
          tone={blocked ? "danger" : "warning"}
          title={blocked ? `It cannot be ${OUTCOMES[intent]} yet` : "It can be saved, but not published yet"}
        >
          <ProblemList problems={blockers} onPick={pick} />
        </Callout>
      )}
      {opened && intent !== "access" && <VerdictNote opened={opened} />}
      {opened && releases && <ReplacedNote opened={opened} />}
      {releases && catchUp === "declined" && (
        <Callout tone="warning" title={opened?.behind?.why}>
          This undoes stable's later changes.
        </Callout>
      )}
      {displaces && (
        <Callout tone="warning">
          It takes the place of the draft {theirDraft}, which stays under Versions.
        </Callout>
      )}
      <StagingTerms {...terms} />
      {checksCalls && <StagingNotes refusals={refusals} staged={opened.channels.staging} />}
      <TakenExamples preview={preview} />
      {changesAccess && opened && (
        <Callout>The changes to access take effect at once, for every version.</Callout>
      )}
      {releases && draft.allowed_agents?.length === 0 && (
        <Callout>No agent is allowed to use it yet. Grant it under Access.</Callout>
      )}
      {several && !opened && <Callout>It will belong to the team {team}.</Callout>}
      {intent === "review" && <RequestNote value={note} onChange={setNote} />}
      <DocumentDiff changes={changes} />
    </Dialog>
  );
}
