import type { ReactNode } from "react";
import { FieldGroup } from "@/components/schema-form/field-group";
import { Checkbox } from "@/components/ui/checkbox";
import type { Step } from "@/lib/skills/document";
import { withoutStep } from "./edit-steps";

type Ids = Step["depends_on"];

type Props = {
  label: string;
  hint: string;
  error: string | undefined;
  offered: string[];
  value: Ids;
  onChange: (ids: Ids) => void;
};

/** A field that lists other steps. One that is listed stays on offer, so that it can be taken out. */
export function StepChoices({ offered, value, onChange, ...field }: Props): ReactNode {
  const chosen = value?.map(String) ?? [];
  const ids = [...new Set([...offered, ...chosen])];
  if (ids.length === 0) return null;
  return (
    <FieldGroup {...field}>
      <div className="flex flex-wrap gap-x-5 gap-y-2">
        {ids.map((id) => (
          <Checkbox
            key={id}
            label={<code className="wrap-anywhere text-xs">{id}</code>}
            checked={chosen.includes(id)}
            onCheckedChange={(isOn) => onChange(isOn ? [...(value ?? []), id] : withoutStep(value, id))}
          />
        ))}
      </div>
    </FieldGroup>
  );
}
