"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent } from "react";
import type { ActionResult } from "@/components/ui/action-result";

const POLL_MS = 3_000;
/** What `read` does not cover is brought up to date this often. */
const POLLS_PER_REFRESH = 10;

/** The expected finish moves with the clock alone. */
function stampOf(value: unknown): string {
  return JSON.stringify(value, (key, field) => (key === "expected_finish" ? undefined : field));
}

type Props = { shown: unknown; read: () => Promise<ActionResult<unknown>> };

/** Reloads the page's data when `read` no longer gives what is shown. A hidden tab asks nothing. */
export function RefreshOnChange({ shown, read }: Props): null {
  const router = useRouter();
  const isDue = useEffectEvent(async (round: number): Promise<boolean> => {
    const result = document.hidden ? undefined : await read().catch(() => undefined);
    if (!result?.ok) return false;
    return round % POLLS_PER_REFRESH === 0 || stampOf(result.value) !== stampOf(shown);
  });

  useEffect(() => {
    let isMounted = true;
    let timer = setTimeout(poll, POLL_MS, 1);
    async function poll(round: number): Promise<void> {
      const due = await isDue(round);
      if (!isMounted) return;
      if (due) router.refresh();
      timer = setTimeout(poll, POLL_MS, round + 1);
    }
    return () => {
      isMounted = false;
      clearTimeout(timer);
    };
  }, [router]);
  return null;
}
