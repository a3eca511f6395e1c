"use client";

import { useQueryState } from "nuqs";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { Badge } from "./badge";
import { cn } from "./cn";
import { revealTab } from "./reveal-tab";
import { TAB_LIST_STYLE, TAB_STYLE } from "./tab-style";

/** The tab that the URL names, else the first. */
export function useUrlTab<Id extends string>(
  ids: readonly Id[],
  param = "tab",
): [Id, (id: Id | null) => void] {
  const [wanted, setWanted] = useQueryState(param);
  return [ids.find((id) => id === wanted) ?? (ids[0] as Id), setWanted];
}

type Props = {
  label: string;
  tabs: { id: string; label: ReactNode; count?: number; content?: ReactNode }[];
  param?: string;
  /** Keep the state of the tabs that are not showing. */
  keepMounted?: boolean;
  className?: string;
};

/** Switches without asking the server for the page again. */
export function UrlTabs({ label, tabs, param = "tab", keepMounted, className }: Props): ReactNode {
  const ids = tabs.map(({ id }) => id);
  const [current, setTab] = useUrlTab(ids, param);
  return (
    <Tabs.Root
      value={current}
      onValueChange={(id) => setTab(id === ids[0] ? null : id)}
      className={cn("min-w-0", className)}
    >
      <Tabs.List aria-label={label} className={TAB_LIST_STYLE}>
        {tabs.map((tab) => (
          <Tabs.Trigger
            key={tab.id}
            ref={tab.id === current ? revealTab : undefined}
            value={tab.id}
            className={TAB_STYLE}
          >
            {tab.label}
            {tab.count !== undefined && <Badge>{tab.count}</Badge>}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {tabs.map(({ id, content }) => (
        <Tabs.Content
          key={id}
          value={id}
          tabIndex={-1}
          forceMount={keepMounted || undefined}
          className="flex flex-col gap-4 pt-5 outline-none empty:hidden data-[state=inactive]:hidden"
        >
          {content}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
