import type { ReactNode } from "react";
import { useProblemWithin } from "@/components/schema-form/form-context";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { useWhyNot } from "@/components/ui/viewer";
import type { Operation } from "@/lib/skills/document";
import { findAction, isBuiltInAction } from "@/lib/skills/steps/actions";
import { useSteps } from "./steps-context";

const WITH_NONE = new Map([
  ["http", "None: use a full URL"],
  ["llm", "The default model"],
]);

type Props = { operation: Operation; path: string; onChange: (connection: string | undefined) => void };

export function ConnectionField({ operation: { action, connection }, path, onChange }: Props): ReactNode {
  const { connections, draft } = useSteps();
  const error = useProblemWithin(`${path}.connection`);
  const whyNotAdd = useWhyNot("connections:manage");
  const type = findAction(action)?.connection;
  if (!type && isBuiltInAction(action) && connection === undefined) return null;

  const fitting = connections?.filter((known) => !type || known.type === type) ?? [];
  const isListed = connection === undefined || fitting.some(({ name }) => name === connection);
  const wanted = new URLSearchParams({
    new: isListed ? (type ?? "service") : connection,
    type: type ?? "http",
  });
  const hint = (
    <>
      {!type && `The function may use it through ${draft.entry ? "context" : "ctx"}. `}
      {whyNotAdd ?? (
        // Another tab, so that unsaved edits stay. The list is read again on returning.
        <a href={`/connections?${wanted}`} target="_blank" rel="noreferrer" className="link">
          Add a connection
        </a>
      )}
    </>
  );
  return (
    <Field label="Connection" optional={!type} hint={hint} error={error}>
      <Select value={connection ?? ""} onChange={({ target }) => onChange(target.value || undefined)}>
        <option value="">{WITH_NONE.get(action) ?? (type ? "Pick one…" : "None")}</option>
        {!isListed && <option>{connection}</option>}
        {fitting.map(({ name, address }) => (
          <option key={name} value={name}>
            {address ? `${name} · ${address}` : name}
          </option>
        ))}
      </Select>
    </Field>
  );
}
