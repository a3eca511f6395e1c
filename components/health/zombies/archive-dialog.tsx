import { type ReactNode, useState } from "react";
import { archiveSkillsAction, previewArchiveAction } from "@/app/(console)/health/zombies/actions";
import { nameSelection } from "./name-selection";
import { NoteField } from "./note-field";
import { type DialogEvents, PlanDialog } from "./plan-dialog";

export function ArchiveDialog({ skills, ...events }: DialogEvents & { skills: string[] }): ReactNode {
  const [note, setNote] = useState("");
  return (
    <PlanDialog
      title={`Archive ${nameSelection(skills)}`}
      description="No agent can find or call an archived skill. Nothing is deleted, and you can undo this at any time."
      submitLabel="Archive"
      input={{ skills }}
      preview={previewArchiveAction}
      commit={(input) => archiveSkillsAction({ ...input, note })}
      {...events}
    >
      {skills.length > 1 && <p className="wrap-anywhere font-mono text-xs">{skills.join(", ")}</p>}
      <NoteField value={note} onChange={setNote} />
    </PlanDialog>
  );
}
