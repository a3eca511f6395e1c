import { type ReactNode, useState } from "react";
import { problemsWithin, useProblemAt } from "@/components/schema-form/form-context";
import { NameField } from "@/components/schema-form/name-field";
import type { Code } from "@/components/skills/editor/code/code-file";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { nameSchema } from "@/lib/platform/text";
import type { Operation, Step } from "@/lib/skills/document";
import { ActionField } from "./action-field";
import { EffectField } from "./effect-field";
import { FlowForm } from "./flow-form";
import { patched } from "./map-operations";
import { OperationForm } from "./operation-form";
import { renameStep } from "./rename-step";
import { stepTraits } from "./step-traits";
import { useSteps } from "./steps-context";

const FLOW_FIELDS = ["when", "depends_on", "beside", "retry", "timeout_ms", "effect", "fallback", "optional"];

export function StepForm({ step, index }: { step: Step; index: number }): ReactNode {
  const { draft, change, problems, readOnly } = useSteps();
  const path = `steps.${index}`;
  const ownProblem = useProblemAt(path);
  const traits = stepTraits(step);
  const [isOpen, setOpen] = useState(traits.length > 0);
  const hasFlowProblem = FLOW_FIELDS.some((field) => problemsWithin(problems, `${path}.${field}`).length > 0);

  const replace = (changed: Step, code?: Code): void =>
    change({ steps: draft.steps.with(index, changed), ...code });
  const operation = {
    path,
    operation: { action: step.action, connection: step.connection, params: step.params, effect: step.effect },
    onChange: ({ action, connection, params, effect }: Operation, code?: Code): void =>
      replace(patched(step, { action, connection, params, effect }), code),
  };

  function checkId(id: string): string | undefined {
    if (draft.steps.some((other) => String(other.id) === id)) return "Another step has this id.";
    return nameSchema.safeParse(id).error?.issues[0]?.message;
  }

  return (
    <fieldset
      data-path={path}
      disabled={readOnly}
      aria-label={`Step ${step.id}`}
      className="flex min-w-0 flex-col gap-4"
    >
      {ownProblem && <Callout tone="danger">{ownProblem}</Callout>}
      <div className="grid gap-4 sm:grid-cols-2">
        <NameField
          label="Step id"
          hint="References follow a change."
          name={String(step.id)}
          error={problemsWithin(problems, `${path}.id`)[0]?.message}
          check={checkId}
          onRename={(id) => change(renameStep(draft, index, id))}
        />
        <ActionField {...operation} />
      </div>
      <OperationForm {...operation} />
      <details
        open={isOpen || hasFlowProblem}
        onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
        className="-mx-4 -mb-4 border-t"
      >
        <summary className="px-4 py-3 font-medium">
          <span className="mr-2">Conditions and failures</span>
          {traits.map((trait) => (
            <Badge key={trait} className="mr-1">
              {trait}
            </Badge>
          ))}
        </summary>
        <div className="flex flex-col gap-4 px-4 pb-4">
          <FlowForm step={step} path={path} onChange={replace}>
            <EffectField {...operation} />
          </FlowForm>
        </div>
      </details>
    </fieldset>
  );
}
