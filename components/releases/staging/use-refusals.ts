import { checkRecentCallsAction } from "@/app/(console)/releases/actions";
import { type Answer, useAnswer } from "@/components/ui/use-answer";
import type { RefusedCalls } from "@/lib/authoring/check-recent-calls";
import type { SkillDocument } from "@/lib/skills/document";

export type Refusals = Answer<RefusedCalls> & { refusesAny: boolean };

/** Which recent calls the document's input schema would refuse. */
export function useRefusals(document: SkillDocument, enabled: boolean): Refusals {
  const { name, input_schema } = document;
  const ask = (): ReturnType<typeof checkRecentCallsAction> => checkRecentCallsAction({ name, document });
  const { result, stale } = useAnswer(JSON.stringify([name, input_schema]), ask, { enabled });
  return {
    result,
    stale: enabled && stale,
    refusesAny: Boolean(result?.ok && result.value.agents.length > 0),
  };
}
