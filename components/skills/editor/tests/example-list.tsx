import { Pin, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { problemAt } from "@/components/skills/editor/problem-at";
import type { SectionProps } from "@/components/skills/editor/section";
import { useWhyLocked } from "@/components/skills/editor/steps/use-why-locked";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { IconButton } from "@/components/ui/icon-button";
import { Section } from "@/components/ui/section";
import { shorten } from "@/lib/platform/shorten";
import { type Example, ExampleForm } from "./example-form";
import { FoldingRow } from "./folding-row";
import { useRows } from "./use-rows";

function titleOf({ request, note, input }: Example): string {
  return shorten(
    request || note || (Object.keys(input).length > 0 ? JSON.stringify(input) : "With no input"),
    200,
  );
}

export function ExampleList({ draft, change, problems, readOnly }: SectionProps): ReactNode {
  const { examples } = draft;
  const locked = useWhyLocked(readOnly);
  const rows = useRows("example", examples.map(titleOf), (index) =>
    change({ examples: examples.toSpliced(index, 1) }),
  );

  function add(): void {
    change({ examples: [...examples, { input: {} }] });
    rows.open(examples.length);
  }

  return (
    <Section
      title="Pinned examples"
      description="Typical good and failed calls, shown to the model with the instructions."
      flush
      actions={
        <Button icon={<Plus />} disabledReason={locked} onClick={add}>
          Add example
        </Button>
      }
    >
      {examples.length === 0 ? (
        <EmptyState
          icon={<Pin />}
          title="No examples yet"
          description="Open a real call under Calls to pin it, or write one here."
          className="py-8"
        />
      ) : (
        <ul aria-label="Pinned examples" className="divide-y">
          {examples.map((example, index) => {
            const { onRemove, ...folding } = rows.propsOf(index);
            const path = `examples.${index}`;
            return (
              <FoldingRow
                key={path}
                path={path}
                {...folding}
                title={titleOf(example)}
                badges={
                  <>
                    {example.error && <Badge tone="warning">Failed call</Badge>}
                    {problemAt(problems, path) && <Badge tone="danger">Has a problem</Badge>}
                  </>
                }
                actions={
                  <IconButton
                    label={`Remove example ${index + 1}`}
                    icon={<Trash2 />}
                    disabledReason={locked}
                    onClick={onRemove}
                  />
                }
              >
                <ExampleForm
                  {...{ example, path }}
                  schema={draft.input_schema}
                  onChange={(changed) => change({ examples: examples.with(index, changed) })}
                />
              </FoldingRow>
            );
          })}
        </ul>
      )}
      {rows.dialog}
    </Section>
  );
}
