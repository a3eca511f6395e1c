import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import type { ModelWish } from "@/lib/evaluations/plan";

type Props = { label: string; connections: string[]; value: ModelWish; onChange: (wish: ModelWish) => void };

export function ModelFields({ label, connections, value, onChange }: Props): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label={`${label}'s connection`}>
        <Select
          value={value.connection ?? ""}
          onChange={({ target }) => onChange({ ...value, connection: target.value || undefined })}
        >
          <option value="">The agent's own</option>
          {connections.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
      <Field label={`${label}'s name`}>
        <Input
          mono
          maxLength={200}
          placeholder={value.connection ? "The connection's own" : "The agent's own"}
          value={value.model ?? ""}
          onChange={({ target }) => onChange({ ...value, model: target.value.trim() || undefined })}
        />
      </Field>
    </div>
  );
}
