import { useEffect, useState } from "react";
import type { ActionResult } from "@/app/_server/action-result";
import { bindSkillsAction } from "@/app/(console)/skills/~bind/actions";
import { UNREACHABLE } from "@/components/ui/use-action";
import { useWhyNot } from "@/components/ui/viewer";
import type { BindResult } from "@/lib/authoring/executors/bind-skills";
import type { Choices } from "./bind-choices";

type Answer = ActionResult<{ results: BindResult[] }>;

/** What binding would do. `answer` is undefined until there is one for these very choices. */
export function useBindPreview(choices: Choices, names: string[]): { answer?: Answer; retry: () => void } {
  const [attempt, setAttempt] = useState(0);
  const [known, setKnown] = useState<{ question: string; answer: Answer }>();
  const isIdle = Boolean(useWhyNot("skills:edit")) || !choices.connection || names.length === 0;
  // As text, so that equal lists from two renders ask only once.
  const question = isIdle ? "" : JSON.stringify([{ ...choices, names, dry_run: true }, attempt]);
  useEffect(() => {
    if (!question) return;
    let isCurrent = true;
    void bindSkillsAction(JSON.parse(question)[0])
      .catch(() => UNREACHABLE)
      .then((answer) => isCurrent && setKnown({ question, answer }));
    return () => {
      isCurrent = false;
    };
  }, [question]);
  return {
    answer: known?.question === question ? known.answer : undefined,
    retry: () => setAttempt(attempt + 1),
  };
}
