import { useEffect, useState } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { UNREACHABLE } from "@/components/ui/use-action";

const PAUSE_MS = 150;

/** The server's answer for `key`, if it has one. It is asked again on returning from another tab. */
export function useLookup<Value>(
  action: (key: string) => Promise<ActionResult<Value>>,
  key = "",
): Value | undefined {
  const [answer, setAnswer] = useState<Value>();
  useEffect(() => {
    let isCurrent = true;
    async function ask(): Promise<void> {
      const result = await action(key).catch(() => UNREACHABLE);
      if (isCurrent) setAnswer(result.ok ? result.value : undefined);
    }
    const timer = setTimeout(ask, PAUSE_MS);
    window.addEventListener("focus", ask);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      window.removeEventListener("focus", ask);
    };
  }, [action, key]);
  return answer;
}
