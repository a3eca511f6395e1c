import { type ReactNode, useCallback, useState } from "react";
import { useUnreadText } from "@/components/skills/editor/unread-text";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

type Props = {
  name: string;
  path: string;
  isTaken: (name: string) => boolean;
  onRename: (name: string) => void;
  isNew: boolean;
  readOnly: boolean;
};

export function FieldName({ name, path, isTaken, onRename, isNew, readOnly }: Props): ReactNode {
  // An object cannot hold two fields of one name, so such a name waits here.
  const [held, setHeld] = useState<string>();
  const error =
    held === undefined ? undefined : held.trim() ? "Another field has this name." : "Give it a name.";
  useUnreadText(path, error);
  const focusIfNew = useCallback(
    (input: HTMLInputElement | null) => (isNew ? input?.select() : undefined),
    [isNew],
  );

  function type(text: string): void {
    const usable = text.trim() !== "" && (text === name || !isTaken(text));
    setHeld(usable ? undefined : text);
    if (usable && text !== name) onRename(text);
  }

  return (
    <Field label="Field name" hideLabel error={error}>
      <Input
        mono
        ref={focusIfNew}
        value={held ?? name}
        disabled={readOnly}
        onChange={({ target }) => type(target.value)}
        onBlur={() => held !== undefined && type(held)}
      />
    </Field>
  );
}
