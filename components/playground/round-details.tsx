import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { formatNumber } from "@/components/ui/format";
import { JsonView } from "@/components/ui/json-view";
import { Labelled } from "@/components/ui/labelled";
import type { OfferedSkill, OfferReason } from "@/lib/chat/events";
import { pluralize } from "@/lib/platform/pluralize";
import type { InspectedRound } from "@/lib/playground/inspect-turn";
import { MODE_LABELS } from "./labels";
import { SkillScore } from "./skill-score";

const REASONS: Record<OfferReason, string> = {
  ranked: "Search ranked it high",
  fits: "The whole catalogue fits",
  used: "This conversation has called it",
  needed: "Another offered skill depends on it",
  picked: "The model picked it",
  found: "The model's search found it",
};

const FORMS: Record<OfferedSkill["as"], string> = {
  tool: "offered as a tool",
  listed: "listed by name and description",
  result: "given in a tool message",
};

export function RoundDetails({ round, number }: { round: InspectedRound; number: number }): ReactNode {
  const { mode, offered, available, request, tokens, tool_messages } = round;
  const size = tokens ? `, ${pluralize(tokens.request, "token")}` : "";
  return (
    <Labelled title={`Round ${number}`} hint={MODE_LABELS[mode] + size}>
      <div className="divide-y rounded-lg border">
        <Disclosure
          summary={`Skills offered: ${offered.length} of ${formatNumber(available)}`}
          defaultOpen={number === 1}
        >
          {offered.length === 0 && (
            <p className="text-muted">
              {mode === "search" ? "None yet. The model looks skills up with search_skill." : "None."}
            </p>
          )}
          {offered.map((skill) => (
            <SkillScore key={skill.name + skill.as} skill={skill}>
              <p className="text-xs">
                {REASONS[skill.reason]}; {FORMS[skill.as]}.
              </p>
            </SkillScore>
          ))}
        </Disclosure>
        <Disclosure summary="Request to the model">
          <JsonView title="As it was sent" value={request} />
        </Disclosure>
        {tool_messages.length > 0 && (
          <Disclosure summary={`Tool messages: ${tool_messages.length}`}>
            {tool_messages.map(({ tool_call_id, skill, content }) => (
              <CodeBlock key={tool_call_id} title={skill} code={content} maxHeight={240} />
            ))}
          </Disclosure>
        )}
      </div>
    </Labelled>
  );
}
