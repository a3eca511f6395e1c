import type { ReactNode } from "react";
import { PathField } from "@/components/skills/editor/path-field";
import type { SectionProps } from "@/components/skills/editor/section";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { TagInput } from "@/components/ui/tag-input";
import { PhraseList } from "./phrase-list";

export function TriggersSection({ draft: { trigger }, change, problems, readOnly }: SectionProps): ReactNode {
  const set = (fields: Partial<typeof trigger>): void => change({ trigger: { ...trigger, ...fields } });
  return (
    <Section
      title="Triggers"
      description="How search finds this skill from a user's request, in any language."
    >
      <PathField
        label="Intent"
        path="trigger.semantic"
        problems={problems}
        hint="One sentence on what the user wants."
      >
        <Input
          placeholder="A customer wants to know where their order is"
          value={trigger.semantic}
          disabled={readOnly}
          onChange={({ target }) => set({ semantic: target.value })}
        />
      </PathField>
      <PathField
        label="Phrases"
        path="trigger.patterns"
        problems={problems}
        hint="Matched word for word. Press Enter after each."
      >
        <TagInput
          splitOnComma={false}
          placeholder="order status"
          value={trigger.patterns}
          disabled={readOnly}
          onChange={(patterns) => set({ patterns })}
        />
      </PathField>
      <PhraseList
        label="Sample requests"
        path="trigger.examples"
        hint="As people really write them."
        placeholder="Has order A-1001 shipped yet?"
        value={trigger.examples}
        onChange={(examples) => set({ examples })}
        problems={problems}
        readOnly={readOnly}
      />
    </Section>
  );
}
