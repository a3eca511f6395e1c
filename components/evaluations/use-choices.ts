import { useState } from "react";
import { getEvaluationChoicesAction } from "@/app/(console)/evaluations/actions";
import { useAction } from "@/components/ui/use-action";
import type { EvaluationChoices } from "@/lib/playground/get-evaluation-choices";

export type Choosing = {
  /** Set while the dialog is open. */
  choices: EvaluationChoices | undefined;
  pending: boolean;
  /** Reads the choices, or reads them again. */
  open: () => void;
  close: () => void;
};

/** For a dialog that opens once it knows the agents and models to offer. */
export function useChoices(): Choosing {
  const [choices, setChoices] = useState<EvaluationChoices>();
  const { run, pending } = useAction(getEvaluationChoicesAction, { refresh: false, onSuccess: setChoices });
  return { choices, pending, open: () => void run({}), close: () => setChoices(undefined) };
}
