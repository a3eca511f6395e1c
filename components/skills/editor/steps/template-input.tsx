import { type ReactNode, useRef } from "react";
import type { TextControlProps } from "@/components/schema-form/form-context";
import { GrowingText } from "@/components/schema-form/growing-text";
import { insertValue } from "./insert-value";
import { ValuePicker } from "./value-picker";

type Props = TextControlProps & { kind?: "line" | "condition" | "text"; placeholder?: string };

/** A text that may hold `{{ … }}`, with a picker that inserts a value at the cursor. */
export function TemplateInput({ label, value, onChange, kind, placeholder }: Props): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const wasFocused = useRef(false);
  const cursor = useRef(0);

  function insert(path: string[]): void {
    // A box that nobody has been in has its cursor at the start, where nobody expects it.
    const used = wasFocused.current ? box.current : null;
    const selection = {
      text: value,
      start: used?.selectionStart ?? value.length,
      end: used?.selectionEnd ?? value.length,
    };
    const inserted = insertValue(selection, path, kind === "condition");
    cursor.current = inserted.cursor;
    onChange(inserted.text);
  }

  return (
    <div className="relative">
      <GrowingText
        ref={box}
        mono
        rows={kind === "text" ? 3 : 1}
        placeholder={placeholder}
        value={value}
        onChange={onChange}
        onFocus={() => {
          wasFocused.current = true;
        }}
        onKeyDown={({ key, nativeEvent }) => {
          if (key === "Enter" && kind === "line" && !nativeEvent.isComposing) nativeEvent.preventDefault();
        }}
        className="pr-9 text-xs leading-5"
      />
      <ValuePicker
        label={label}
        onPick={insert}
        onPicked={() => {
          box.current?.focus();
          box.current?.setSelectionRange(cursor.current, cursor.current);
        }}
      />
    </div>
  );
}
