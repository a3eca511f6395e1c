import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { ERROR_KINDS } from "@/lib/platform/failure";

export const OUTCOMES = [
  { value: "succeeded", label: "Succeeds" },
  { value: "failed", label: "Fails" },
] as const;

type Props = {
  kind: string;
  message: string;
  messageHint?: string;
  onChange: (field: "kind" | "message", text: string) => void;
};

export function ErrorFields({ kind, message, messageHint, onChange }: Props): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-[12rem_1fr]">
      <Field label="Kind of error">
        <Select value={kind} onChange={({ target }) => onChange("kind", target.value)}>
          {[...new Set(["", ...ERROR_KINDS, kind])].map((option) => (
            <option key={option} value={option}>
              {option || "Any"}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Error message" hint={messageHint}>
        <Input value={message} onChange={({ target }) => onChange("message", target.value)} />
      </Field>
    </div>
  );
}
