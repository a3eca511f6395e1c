import type { Span } from "@/lib/calls/call";

/** Where a step's error arose: the step itself, or else the last such failure below it, however deep. */
export function failureOrigin(span: Span): Span {
  if (span.status !== "failed") return span;
  const below = span.children?.findLast(({ status }) => status === "failed");
  return below && below.error?.kind === span.error?.kind ? failureOrigin(below) : span;
}
