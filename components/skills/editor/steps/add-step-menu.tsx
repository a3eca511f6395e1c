import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { DropdownMenu, type MenuItem } from "@/components/ui/dropdown-menu";
import { BUILT_IN_ACTIONS, isBuiltInAction } from "@/lib/skills/steps/actions";
import { ACTION_FORMS } from "./action-forms";
import { ActionIcon } from "./action-icon";
import { NEW_FUNCTION } from "./edit-steps";
import { useSteps } from "./steps-context";
import { useWhyLocked } from "./use-why-locked";

export function AddStepMenu({ onAdd }: { onAdd: (action: string) => void }): ReactNode {
  const { draft, functions, readOnly } = useSteps();
  const locked = useWhyLocked(readOnly);
  const item = (action: string, label: string): MenuItem => ({
    label,
    icon: <ActionIcon action={action} />,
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
        ...BUILT_IN_ACTIONS.map((action) => item(action, ACTION_FORMS[action].label)),
        "separator",
        ...functions.filter((name) => !isBuiltInAction(name)).map((name) => item(name, `${name}()`)),
        item(NEW_FUNCTION, "Code: a new function"),
      ]}
    />
  );
}
