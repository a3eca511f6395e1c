import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { IconButton } from "@/components/ui/icon-button";
import { Section } from "@/components/ui/section";
import type { Step } from "@/lib/skills/document";
import type { PlannedStep } from "@/lib/skills/steps/plan-steps";
import { moveStep, removeStep } from "./edit-steps";
import { StepForm } from "./step-form";
import { useSteps } from "./steps-context";
import { useWhyLocked } from "./use-why-locked";

type Props = {
  step: Step;
  index: number;
  plan: PlannedStep[];
  onMoved: (index: number) => void;
  onRemoved: () => void;
};

export function StepPanel({ step, index, plan, onMoved, onRemoved }: Props): ReactNode {
  const { draft, change, readOnly } = useSteps();
  const locked = useWhyLocked(readOnly);
  const [isAsking, setAsking] = useState(false);
  const readers = plan.filter(({ needs }) => needs.includes(String(step.id))).map(({ id }) => id);

  function move(to: number): void {
    change(moveStep(draft, index, to));
    onMoved(to);
  }

  return (
    <Section
      title={
        <>
          Step {index + 1} of {plan.length}: <code className="wrap-anywhere font-medium">{step.id}</code>
        </>
      }
      actions={
        <>
          <IconButton
            label="Move earlier"
            icon={<ArrowUp />}
            disabledReason={locked ?? (index === 0 && "It is the first step.")}
            onClick={() => move(index - 1)}
          />
          <IconButton
            label="Move later"
            icon={<ArrowDown />}
            disabledReason={locked ?? (index === plan.length - 1 && "It is the last step.")}
            onClick={() => move(index + 1)}
          />
          <IconButton
            label="Remove step"
            icon={<Trash2 />}
            disabledReason={locked}
            onClick={() => setAsking(true)}
          />
        </>
      }
    >
      <StepForm step={step} index={index} />
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setAsking}
        title={`Remove the step ${step.id}?`}
        description={
          readers.length > 0
            ? `These steps read its output, and will need changing: ${readers.join(", ")}.`
            : "No other step reads its output."
        }
        confirmLabel="Remove"
        onConfirm={() => {
          change(removeStep(draft, index));
          onRemoved();
        }}
      />
    </Section>
  );
}
