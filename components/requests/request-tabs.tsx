"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useEffect } from "react";
import { useTeams } from "@/components/teams/teams-context";
import { Link } from "@/components/ui/link";
import { TAB_LIST_STYLE, TAB_STYLE } from "@/components/ui/tab-style";
import { useHref } from "@/components/ui/use-href";

export function RequestTabs({ isClosed, waiting }: { isClosed: boolean; waiting: number }): ReactNode {
  const href = useHref();
  const router = useRouter();
  // The navigation's count is loaded with the shell, which a change of page leaves as it is.
  const isCountOld = (useTeams().waiting ?? 0) !== waiting;
  useEffect(() => {
    if (isCountOld) router.refresh();
  }, [isCountOld, router]);
  const tab = (label: string, closed: boolean): ReactNode => (
    <Link
      href={href({ tab: closed ? "closed" : null, cursor: null, request: null })}
      aria-current={closed === isClosed ? "page" : undefined}
      className={TAB_STYLE}
    >
      {label}
    </Link>
  );
  return (
    <nav aria-label="Open or closed" className={TAB_LIST_STYLE}>
      {tab("Open", false)}
      {tab("Closed", true)}
    </nav>
  );
}
