import { type ReactNode, useId, useState } from "react";
import { findPublishedAction } from "@/app/(console)/skills/find-published-action";
import { Input } from "@/components/ui/input";
import { useAnswer } from "@/components/ui/use-answer";

type Props = { value: string; onChange: (name: string) => void; placeholder?: string; except?: string[] };

/** A skill's name. Suggestions are fetched only once it has had the focus, since a form may have a hundred. */
export function SkillNameInput({ value, onChange, placeholder, except = [] }: Props): ReactNode {
  const listId = useId();
  const [enabled, setEnabled] = useState(false);
  const { result } = useAnswer(value, () => findPublishedAction(value), { enabled, pauseMs: 150 });
  return (
    <>
      <Input
        mono
        list={listId}
        autoComplete="off"
        maxLength={64}
        placeholder={placeholder}
        value={value}
        onFocus={() => setEnabled(true)}
        onChange={({ target }) => onChange(target.value.trim())}
      />
      <datalist id={listId}>
        {result?.ok &&
          result.value.items.map(
            ({ name, description }) =>
              !except.includes(name) && <option key={name} value={name} label={description} />,
          )}
      </datalist>
    </>
  );
}
