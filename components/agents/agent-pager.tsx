"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { useUrlState } from "@/components/ui/use-url-state";

export type AgentPage = { page: number; pageSize: number; total: number };

/** Pages the grid's columns. */
export function AgentPager({ page, pageSize, total }: AgentPage): ReactNode {
  const url = useUrlState("agent_page");
  if (total <= pageSize) return null;
  const last = Math.min(total, page * pageSize);
  return (
    <div className="ml-auto flex items-center gap-1 text-muted text-xs tabular-nums">
      Agents {(page - 1) * pageSize + 1}–{last} of {total}
      <IconButton
        label="Previous agents"
        icon={<ChevronLeft />}
        disabledReason={page === 1 && "These are the first agents."}
        onClick={() => url.set({ agent_page: String(page - 1) })}
      />
      <IconButton
        label="Next agents"
        icon={<ChevronRight />}
        disabledReason={last === total && "These are the last agents."}
        onClick={() => url.set({ agent_page: String(page + 1) })}
      />
    </div>
  );
}
