import type { ReactNode } from "react";
import { SkillNameInput } from "@/components/skills/skill-name-input";
import { Field } from "@/components/ui/field";
import { SegmentedControl } from "@/components/ui/segmented-control";

const KINDS = [
  { value: "skill", label: "Call a skill" },
  { value: "none", label: "Call none" },
  { value: "not", label: "Anything but a skill" },
] as const;

export type Answer = { kind: (typeof KINDS)[number]["value"]; name: string };

type Props = { value: Answer; onChange: (answer: Answer) => void; allowsNot?: boolean; error?: string };

export function AnswerFields({ value, onChange, allowsNot, error }: Props): ReactNode {
  return (
    <>
      <SegmentedControl
        label="What the model should do"
        options={KINDS.filter((kind) => allowsNot || kind.value !== "not")}
        value={value.kind}
        onChange={(kind) => onChange({ ...value, kind })}
      />
      {value.kind !== "none" && (
        <Field label="Skill" error={error}>
          <SkillNameInput value={value.name} onChange={(name) => onChange({ ...value, name })} />
        </Field>
      )}
    </>
  );
}
