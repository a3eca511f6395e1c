import { useEffect, useEffectEvent, useState } from "react";
import type { ActionResult } from "./action-result";
import { UNREACHABLE } from "./use-action";

/** `result` is the latest that arrived. It is `stale` while it answers another question than the present one. */
export type Answer<Value> = { result?: ActionResult<Value>; stale: boolean };

/** Asks whenever `question` changes. An answer that arrives after its question has changed is dropped. */
export function useAnswer<Value>(
  question: string,
  ask: () => Promise<ActionResult<Value>>,
  { enabled = true, pauseMs = 0 } = {},
): Answer<Value> {
  const [answer, setAnswer] = useState<{ question: string; result: ActionResult<Value> }>();
  const stale = answer?.question !== question;
  const askNow = useEffectEvent(ask);

  useEffect(() => {
    if (!enabled || !stale) return;
    let current = true;
    const timer = setTimeout(async () => {
      const result = await askNow().catch(() => UNREACHABLE);
      if (current) setAnswer({ question, result });
    }, pauseMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [question, enabled, stale, pauseMs]);

  return { result: answer?.result, stale };
}
