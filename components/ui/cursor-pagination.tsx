"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { LinkButton } from "./link-button";
import { useHref } from "./use-href";

/** For logs, newest first. */
export function CursorPagination({ nextCursor }: { nextCursor: string | null | undefined }): ReactNode {
  const href = useHref();
  const atStart = !useSearchParams().get("cursor");
  if (atStart && !nextCursor) return null;
  return (
    <nav aria-label="Pages" className="flex justify-end gap-2">
      <LinkButton size="sm" href={href({ cursor: null })} disabledReason={atStart && "These are the newest."}>
        Newest
      </LinkButton>
      <LinkButton
        size="sm"
        href={href({ cursor: nextCursor })}
        disabledReason={!nextCursor && "There is nothing older."}
      >
        Older
      </LinkButton>
    </nav>
  );
}
