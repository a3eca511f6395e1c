import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { TagInput } from "@/components/ui/tag-input";

const MODES = [
  { value: "any", label: "Any" },
  { value: "listed", label: "Only these" },
];

type Props = {
  label: string;
  value: string[];
  onChange: (value: string[]) => void;
  placeholder: string;
  suggestions?: string[];
  error: string | undefined;
  disabled: boolean;
};

/** A list of names, where `["*"]` allows any. */
export function AllowList({ label, error, ...input }: Props): ReactNode {
  const any = input.value.includes("*");
  return (
    <>
      <SegmentedControl
        label={label}
        options={MODES}
        disabled={input.disabled}
        value={any ? "any" : "listed"}
        onChange={(mode) => {
          // The names stay beside the star, so that switching back loses nothing.
          const names = input.value.filter((name) => name !== "*");
          input.onChange(mode === "any" ? ["*", ...names] : names);
        }}
      />
      {!any && (
        <Field
          hideLabel
          label={`Allowed ${label.toLowerCase()}`}
          error={error}
          hint={input.value.length === 0 && "An empty list allows none."}
        >
          <TagInput {...input} />
        </Field>
      )}
    </>
  );
}
