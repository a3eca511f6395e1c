"use client";

import { type ReactNode, useEffect, useState } from "react";
import { cn } from "@/components/ui/cn";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { ProgressList } from "@/lib/authoring/packages/list-progress";

const POLL_MS = 700;

async function readWork(skill: string): Promise<ProgressList["work"]> {
  const response = await fetch(`/skills/~packages?${new URLSearchParams({ skill })}`);
  return ((await response.json()) as { value?: ProgressList }).value?.work ?? [];
}

/** Mount it while a request waits. It shows nothing unless `skill`, or without one any skill, waits for packages. */
export function PackageProgress({
  skill = "",
  className,
}: {
  skill?: string;
  className?: string;
}): ReactNode {
  const [work, setWork] = useState<ProgressList["work"]>([]);
  useEffect(() => {
    let isMounted = true;
    let timer = setTimeout(poll, POLL_MS);
    async function poll(): Promise<void> {
      const now = await readWork(skill).catch(() => []);
      if (!isMounted) return;
      setWork(now);
      timer = setTimeout(poll, POLL_MS);
    }
    return () => {
      isMounted = false;
      clearTimeout(timer);
    };
  }, [skill]);

  const shown = work.find(({ stage }) => stage !== "queued") ?? work[0];
  if (!shown) return null;
  return (
    <div className={cn("flex flex-wrap items-center gap-x-3 gap-y-1.5 text-muted", className)}>
      <ProgressBar aria-label="Python packages" />
      <p role="status" className="wrap-anywhere">
        {!skill && shown.skills[0] && `${shown.skills[0]}: `}
        {shown.message}…
      </p>
      <span className="text-xs tabular-nums">
        {shown.seconds} s{!skill && work.length > 1 && `, and ${work.length - 1} more`}
      </span>
    </div>
  );
}
