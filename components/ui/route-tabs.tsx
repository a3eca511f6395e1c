"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { revealTab } from "./reveal-tab";
import { TAB_LIST_STYLE, TAB_STYLE } from "./tab-style";

type Props = { label: string; tabs: readonly { href: string; label: ReactNode }[] };

/** Tabs that are pages of their own. */
export function RouteTabs({ label, tabs }: Props): ReactNode {
  const pathname = usePathname();
  const [current] = tabs
    .filter(({ href }) => `${pathname}/`.startsWith(`${href}/`))
    .sort((a, b) => b.href.length - a.href.length);
  return (
    <nav aria-label={label} className={TAB_LIST_STYLE}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          ref={tab === current ? revealTab : undefined}
          href={tab.href}
          aria-current={tab === current ? "page" : undefined}
          className={TAB_STYLE}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
