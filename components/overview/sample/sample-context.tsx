"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { getSampleAction } from "@/app/(console)/sample-actions";
import type { Sample } from "@/lib/sample/get-sample";

const POLL_MS = 1_000;

const SampleContext = createContext<Sample>({ state: "none", progress: 0, problem: null, first_steps: null });

/** Follows an install or a removal, and reloads the page's data once that has ended. */
export function SampleProvider({ sample, children }: { sample: Sample; children: ReactNode }): ReactNode {
  const router = useRouter();
  const [polled, setPolled] = useState<{ since: Sample; progress: number }>();

  useEffect(() => {
    if (sample.state !== "installing" && sample.state !== "removing") return;
    let isAsking = false;
    const timer = setInterval(async () => {
      if (isAsking) return;
      isAsking = true;
      const result = await getSampleAction().catch(() => undefined);
      isAsking = false;
      if (!result?.ok) return;
      if (result.value.state === sample.state)
        return setPolled({ since: sample, progress: result.value.progress });
      clearInterval(timer);
      router.refresh();
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [sample, router]);

  const current = polled?.since === sample ? { ...sample, progress: polled.progress } : sample;
  return <SampleContext value={current}>{children}</SampleContext>;
}

export function useSample(): Sample {
  return use(SampleContext);
}
