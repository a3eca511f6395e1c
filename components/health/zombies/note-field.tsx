import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

export function NoteField({
  value,
  onChange,
}: {
  value: string;
  onChange: (note: string) => void;
}): ReactNode {
  return (
    <Field label="Note" optional>
      <Input
        maxLength={500}
        placeholder="Why, for whoever reads this later"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}
