import type { ReactNode } from "react";
import { toast } from "sonner";
import { previewUndoAction, undoDecisionsAction } from "@/app/(console)/health/zombies/actions";
import type { Decided, Decision } from "@/lib/insights/zombies/decision";
import { pluralize } from "@/lib/platform/pluralize";
import { PlanDialog } from "./plan-dialog";

export function describeUndone({ decisions }: Decided): string {
  const [only, second] = decisions;
  return only && !second
    ? `Undid the decision on ${only.skill}`
    : `Undid ${pluralize(decisions.length, "decision")}`;
}

function undoingOf({ skill, action, into }: Decision): string {
  if (action === "keep") return `${skill} is no longer kept.`;
  if (action === "archive") return `${skill} is restored.`;
  return `${skill} answers for itself again, and ${into} gives back the triggers that it got.`;
}

type Props = { decisions: Decision[]; onClose: () => void };

export function UndoDialog({ decisions, onClose }: Props): ReactNode {
  return (
    <PlanDialog
      title={`Undo ${pluralize(decisions.length, "decision")}`}
      description="Edits that were made since then stay."
      submitLabel="Undo"
      input={{ ids: decisions.map(({ id }) => id) }}
      preview={previewUndoAction}
      commit={undoDecisionsAction}
      onClose={onClose}
      onDone={(undone) => {
        toast.success(describeUndone(undone));
        onClose();
      }}
    >
      <ul className="wrap-anywhere">
        {decisions.map((decision) => (
          <li key={decision.id}>{undoingOf(decision)}</li>
        ))}
      </ul>
    </PlanDialog>
  );
}
