import { type ReactNode, useState } from "react";
import { useProblemWithin } from "@/components/schema-form/form-context";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { Operation, SkillDocument } from "@/lib/skills/document";
import { ACTIONS, isBuiltInAction } from "@/lib/skills/steps/actions";
import { NEW_FUNCTION, startOperation } from "./edit-steps";
import { useSteps } from "./steps-context";

export type OperationProps = {
  operation: Operation;
  path: string;
  /** `files` comes along where main.ts changes too, so that both go into one edit. */
  onChange: (operation: Operation, files?: SkillDocument["files"]) => void;
};

export function ActionField({ operation, path, onChange }: OperationProps): ReactNode {
  const { draft, functions } = useSteps();
  // Going back to an action brings back what was filled in for it.
  const [setAside, setSetAside] = useState(new Map<string, Operation>());
  const { action } = operation;
  const names = [...new Set([...functions, action])].filter((name) => !isBuiltInAction(name));

  function pick(picked: string): void {
    setSetAside(new Map(setAside).set(action, operation));
    const started = startOperation(draft, picked);
    const staysCode = !isBuiltInAction(action) && !isBuiltInAction(picked);
    const next = staysCode ? { ...operation, action: started.operation.action } : setAside.get(picked);
    onChange(next ?? started.operation, started.files);
  }

  return (
    <Field label="Action" error={useProblemWithin(`${path}.action`)}>
      <Select value={action} onChange={({ target }) => pick(target.value)}>
        {ACTIONS.map(({ name, label }) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
        <optgroup label="Functions of main.ts">
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
          <option value={NEW_FUNCTION}>New function…</option>
        </optgroup>
      </Select>
    </Field>
  );
}
