import { useState } from "react";
import { bindSkillsAction } from "@/app/(console)/skills/~bind/actions";
import type { ActionResult } from "@/components/ui/action-result";
import { useAnswer } from "@/components/ui/use-answer";
import { useWhyNot } from "@/components/ui/viewer";
import type { BindResult } from "@/lib/authoring/executors/bind-skills";
import type { Choices } from "./bind-choices";

type Answer = ActionResult<{ results: BindResult[] }>;

/** What binding would do. `answer` is undefined until there is one for these very choices. */
export function useBindPreview(choices: Choices, names: string[]): { answer?: Answer; retry: () => void } {
  const [attempt, setAttempt] = useState(0);
  const enabled = !useWhyNot("skills:edit") && choices.connection !== "" && names.length > 0;
  const asked = { ...choices, names, dry_run: true };
  const { result, stale } = useAnswer(JSON.stringify([asked, attempt]), () => bindSkillsAction(asked), {
    enabled,
  });
  return { answer: stale ? undefined : result, retry: () => setAttempt(attempt + 1) };
}
