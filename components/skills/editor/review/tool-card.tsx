import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/section";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Skeleton } from "@/components/ui/skeleton";
import type { ToolFormat } from "@/lib/formats/tools/tool-definition";
import { pluralize } from "@/lib/platform/pluralize";
import type { LiveReview } from "./use-review";

const FORMATS: { value: ToolFormat; label: string }[] = [
  { value: "openai", label: "OpenAI" },
  { value: "responses", label: "Responses" },
  { value: "anthropic", label: "Anthropic" },
  { value: "mcp", label: "MCP" },
];

type Props = { review: LiveReview; format: ToolFormat; onFormat: (format: ToolFormat) => void };

export function ToolCard({ review: { tool, errors, stale, failure }, format, onFormat }: Props): ReactNode {
  const blocked = errors.length > 0 || failure !== undefined;
  return (
    <Section
      title="What the model gets"
      actions={
        tool && (
          <Badge
            tone="accent"
            className="tabular-nums"
            title="Counted with o200k_base. Other providers' counts differ a little."
          >
            {pluralize(tool.tokens, "token")}
          </Badge>
        )
      }
    >
      <SegmentedControl label="Provider format" value={format} onChange={onFormat} options={FORMATS} />
      {tool && (
        <figure aria-label="Tool definition" aria-busy={stale} className="flex flex-col gap-2">
          {blocked && (
            <figcaption className="text-warning text-xs">
              Out of date: this is from the last draft that passed.
            </figcaption>
          )}
          <JsonView value={tool.definition} maxHeight={400} />
        </figure>
      )}
      {!tool && blocked && (
        <p className="text-muted">
          The tool definition shows here once the skill has a name, a description and no errors.
        </p>
      )}
      {!tool && !blocked && <Skeleton className="h-48" />}
    </Section>
  );
}
