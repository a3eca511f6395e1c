import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

type Props = { value: string; onChange: (note: string) => void; placeholder?: string; error?: string };

export function RequestNote({ value, onChange, placeholder, error }: Props): ReactNode {
  return (
    <Field label="Note" optional error={error}>
      <Input
        autoComplete="off"
        maxLength={1_000}
        placeholder={placeholder ?? "What changed, and why"}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}
