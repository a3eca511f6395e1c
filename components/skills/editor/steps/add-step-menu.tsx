import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { DropdownMenu, type MenuItem } from "@/components/ui/dropdown-menu";
import { NamedIcon } from "@/components/ui/named-icon";
import { ACTIONS, findAction, isBuiltInAction } from "@/lib/skills/steps/actions";
import { newFunctions } from "./edit-steps";
import { useSteps } from "./steps-context";
import { useWhyLocked } from "./use-why-locked";

export function AddStepMenu({ onAdd }: { onAdd: (action: string) => void }): ReactNode {
  const { draft, functions, readOnly } = useSteps();
  const locked = useWhyLocked(readOnly);
  const item = (action: string, label: string): MenuItem => ({
    label,
    icon: <NamedIcon name={findAction(action)?.icon} />,
    onSelect: () => onAdd(action),
  });
  const button = (
    <Button
      variant={draft.steps.length === 0 ? "primary" : "secondary"}
      icon={<Plus />}
      disabledReason={locked}
    >
      Add step
    </Button>
  );
  if (locked) return button;
  return (
    <DropdownMenu
      trigger={button}
      items={[
        ...ACTIONS.map(({ name, label }) => item(name, label)),
        "separator",
        ...functions.filter((name) => !isBuiltInAction(name)).map((name) => item(name, `${name}()`)),
        ...newFunctions(draft).map(({ action, noun }) => item(action, `Code: a new ${noun}`)),
      ]}
    />
  );
}
