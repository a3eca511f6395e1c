import type { ReactNode } from "react";
import { useProblemWithin } from "@/components/schema-form/form-context";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { EFFECTS, type Effect } from "@/lib/skills/document";
import { derivedEffect } from "@/lib/skills/effect";
import type { OperationProps } from "./action-field";
import { patched } from "./map-operations";
import { useSteps } from "./steps-context";

const LABELS: Record<Effect, string> = { read: "Reads", write: "Writes", destructive: "Destroys" };

export function EffectField({ operation, path, onChange }: OperationProps): ReactNode {
  const { draft } = useSteps();
  const derived = derivedEffect({ ...draft, steps: [{ ...operation, id: 0, effect: undefined }] });
  return (
    <Field
      label="Effect"
      hint={`Say Reads for ${operation.action === "mcp" ? "a tool that changes nothing" : "a POST that only searches"}.`}
      error={useProblemWithin(`${path}.effect`)}
    >
      <Select
        value={operation.effect ?? ""}
        onChange={({ target }) =>
          onChange(patched(operation, { effect: (target.value as Effect) || undefined }))
        }
      >
        <option value="">Automatic: {LABELS[derived].toLowerCase()}</option>
        {EFFECTS.map((effect) => (
          <option key={effect} value={effect}>
            {LABELS[effect]}
          </option>
        ))}
      </Select>
    </Field>
  );
}
