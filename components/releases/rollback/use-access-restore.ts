import { useState } from "react";
import { getAccessSinceAction } from "@/app/(console)/releases/actions";
import { type Answer, useAnswer } from "@/components/ui/use-answer";
import type { AccessSince } from "@/lib/skills/grants/access-since";

export type AccessRestore = Answer<AccessSince> & {
  version: string;
  isChosen: boolean;
  choose: (isChosen: boolean) => void;
  /** To send with the rollback. Only the change that was shown is undone. */
  fields: { restore_access?: true; if_match?: string };
  /** Reads it afresh, and forgets the choice. */
  again: () => void;
};

/** How access has changed since a version was stable, and whether a rollback to it is to restore that. */
export function useAccessRestore(name: string, version: string, enabled: boolean): AccessRestore {
  const [round, setRound] = useState(0);
  const [isChosen, choose] = useState(false);
  const ask = (): ReturnType<typeof getAccessSinceAction> => getAccessSinceAction({ name, version });
  const answer = useAnswer(JSON.stringify([name, version, round]), ask, { enabled });
  const result = answer.stale ? undefined : answer.result;
  return {
    result,
    stale: enabled && answer.stale,
    version,
    isChosen,
    choose,
    fields: isChosen && result?.ok ? { restore_access: true, if_match: result.value.etag } : {},
    again: () => {
      choose(false);
      setRound((last) => last + 1);
    },
  };
}
