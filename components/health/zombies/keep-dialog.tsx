import { type ReactNode, useState } from "react";
import { keepSkillsAction } from "@/app/(console)/health/zombies/actions";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/ui/use-action";
import { nameSelection } from "./name-selection";
import { NoteField } from "./note-field";
import type { DialogEvents } from "./plan-dialog";

const PRESETS = { "A month": 30, "A quarter": 91, "A year": 365 };

/** As a date input writes it, in the viewer's zone. */
function dateIn(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days))
    .toISOString()
    .slice(0, 10);
}

export function KeepDialog({ skills, onDone, onClose }: DialogEvents & { skills: string[] }): ReactNode {
  const [date, setDate] = useState(() => dateIn(PRESETS["A month"]));
  const [note, setNote] = useState("");
  const keep = useAction(keepSkillsAction, { quiet: true, onSuccess: onDone });
  // Null for a date that is incomplete.
  const until: string | null = new Date(`${date}T23:59:59`).toJSON();
  return (
    <FormDialog
      title={`Keep ${nameSelection(skills)}`}
      description="Nothing changes for agents or for routing. A skill that is still unused after this day returns to the queue."
      submitLabel="Keep"
      action={{ ...keep, errors: keep.errors.filter(({ path }) => path === "until") }}
      onSubmit={() => until && keep.run({ skills, until, note })}
      onClose={onClose}
    >
      <Field label="Until" error={until ? keep.errorAt("until") : "Pick a date."}>
        <Input type="date" min={dateIn(0)} value={date} onChange={({ target }) => setDate(target.value)} />
      </Field>
      <div className="-mt-2 flex gap-2">
        {Object.entries(PRESETS).map(([label, days]) => (
          <Button key={label} size="sm" onClick={() => setDate(dateIn(days))}>
            {label}
          </Button>
        ))}
      </div>
      <NoteField value={note} onChange={setNote} />
    </FormDialog>
  );
}
