import type { ReactNode } from "react";

/** `share` runs from 0 to 1. It only draws the number that stands beside it. */
export function ShareBar({ share }: { share: number }): ReactNode {
  return (
    <span aria-hidden className="block h-1.5 w-24 overflow-hidden rounded-full bg-hover max-md:hidden">
      <span className="block h-full rounded-full bg-accent" style={{ width: `${100 * share}%` }} />
    </span>
  );
}
