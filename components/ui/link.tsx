import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** It never prefetches: every page reads the database, so a screen of links would be a burst of queries. */
export function Link(props: Omit<ComponentProps<typeof NextLink>, "prefetch">): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
