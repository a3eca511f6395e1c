import type { ReactNode } from "react";

/** The empty state of one section among many, which a full-height one would push off the screen. */
export function NothingYet({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-4 py-5 text-muted">{children}</p>;
}
