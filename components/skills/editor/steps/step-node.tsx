import type { Point } from "@dagrejs/dagre";
import { CircleAlert, RefreshCcw } from "lucide-react";
import type { ReactNode } from "react";
import { useProblemWithin } from "@/components/schema-form/form-context";
import { cn } from "@/components/ui/cn";
import { NamedIcon } from "@/components/ui/named-icon";
import { findAction } from "@/lib/skills/steps/actions";
import type { PlannedStep } from "@/lib/skills/steps/plan-steps";
import { NODE } from "./lay-out-steps";
import { stepTraits } from "./step-traits";

type Props = {
  planned: PlannedStep;
  index: number;
  /** The name that its radio buttons share, so that arrow keys walk the graph. */
  group: string;
  centre: Point;
  inCycle: boolean;
  isSelected: boolean;
  onSelect: () => void;
};

export function StepNode({ planned, index, group, centre, inCycle, isSelected, onSelect }: Props): ReactNode {
  const { id, step, waitsFor } = planned;
  const path = `steps.${index}`;
  const problem = useProblemWithin(path);
  const fault = inCycle ? "in a cycle" : problem && "has a problem";
  const Mark = inCycle ? RefreshCcw : CircleAlert;
  const about = [index + 1, step.connection ?? step.action, ...stepTraits({ ...step, depends_on: [] })].join(
    " · ",
  );
  return (
    <div
      data-path={path}
      className="absolute"
      style={{ ...NODE, left: centre.x - NODE.width / 2, top: centre.y - NODE.height / 2 }}
    >
      <input
        type="radio"
        name={group}
        title={problem ?? `${id}: ${about}`}
        aria-label={fault ? `${id}, ${fault}` : id}
        aria-description={waitsFor.length > 0 ? `Waits for ${waitsFor.join(", ")}` : "Starts at once"}
        checked={isSelected}
        onChange={onSelect}
        // The editor's list of problems leads to a step by giving it the focus.
        onFocus={onSelect}
        className={cn(
          "absolute size-full cursor-pointer appearance-none rounded-lg border bg-surface shadow-xs checked:ring-3 checked:ring-accent/25",
          fault ? "border-danger" : "border-line-strong checked:border-accent hover:border-accent",
          (step.optional || step.when !== undefined) && "border-dashed",
        )}
      />
      <div aria-hidden className="pointer-events-none relative flex h-full items-center gap-2 px-2.5 text-xs">
        <NamedIcon name={findAction(step.action)?.icon} className="text-muted" />
        <div className="min-w-0 flex-1">
          <p className="truncate font-medium font-mono">{id}</p>
          <p className="truncate text-muted">{about}</p>
        </div>
        {fault && <Mark className="text-danger" />}
      </div>
    </div>
  );
}
