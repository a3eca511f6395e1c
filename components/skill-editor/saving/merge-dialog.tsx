import { type ReactNode, useMemo, useState } from "react";
import { withoutVersion } from "@/components/skill-editor/use-edit";
import { describePath } from "@/components/skills/field-labels";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { changedFields } from "@/components/versions/changed-fields";
import { DocumentDiff } from "@/components/versions/document-diff";
import type { Json } from "@/lib/platform/json";
import type { SkillDocument } from "@/lib/skills/document";
import { type Conflict, findConflicts, mergeEdits, type Side } from "@/lib/skills/merge-edits";
import { ConflictChoice } from "./conflict-choice";

type Props = {
  base: SkillDocument;
  mine: SkillDocument;
  theirs: SkillDocument;
  onMerge: (merged: SkillDocument) => void;
  onClose: () => void;
};

function keyOf({ path }: Conflict): string {
  return JSON.stringify(path);
}

export function MergeDialog({ base, mine, theirs, onMerge, onClose }: Props): ReactNode {
  const [picks, setPicks] = useState<Record<string, Side>>({});
  const edits = useMemo(
    () => ({
      base: withoutVersion(base) as Json,
      mine: mine as Json,
      theirs: withoutVersion(theirs) as Json,
    }),
    [base, mine, theirs],
  );
  const conflicts = useMemo(() => findConflicts(edits), [edits]);
  const undecided = conflicts.find((conflict) => !picks[keyOf(conflict)]);
  const theirChanges = changedFields(base, theirs);
  return (
    <Dialog
      open
      persistent
      onOpenChange={onClose}
      size={conflicts.length > 0 ? "xl" : "lg"}
      title="Someone else changed this skill"
      description={`It changed while you were editing, and is now at ${theirs.version}. Your edits are not saved yet, and none is lost.`}
      footer={
        <>
          <Button onClick={onClose}>Keep editing</Button>
          <Button
            variant="primary"
            disabledReason={undecided && `Pick a side for ${describePath(undecided.path)}.`}
            onClick={() =>
              onMerge(mergeEdits(edits, (conflict) => picks[keyOf(conflict)] ?? "mine") as SkillDocument)
            }
          >
            Merge and review
          </Button>
        </>
      }
    >
      <Callout tone={conflicts.length > 0 ? "warning" : "success"}>
        {conflicts.length > 0
          ? "You both changed the fields below. Pick a side for each. All other edits, yours and theirs, are kept."
          : "Your edits and theirs do not overlap, so both are kept."}
      </Callout>
      {conflicts.map((conflict) => (
        <ConflictChoice
          key={keyOf(conflict)}
          conflict={conflict}
          picked={picks[keyOf(conflict)]}
          onPick={(side) => setPicks({ ...picks, [keyOf(conflict)]: side })}
        />
      ))}
      {theirChanges.length > 0 && (
        <details open={conflicts.length === 0}>
          <summary className="mb-3 font-medium">All that they changed</summary>
          <DocumentDiff changes={theirChanges} />
        </details>
      )}
    </Dialog>
  );
}
