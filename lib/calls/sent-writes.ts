import type { Span } from "./call";

/** The writes under these spans that were made or may have been, each with the id of the step at the top. */
export function writeSpans(spans: Span[], step?: string): { step: string; span: Span }[] {
  return spans.flatMap((span) => {
    const top = step ?? span.id;
    const wentOut = span.effect !== undefined && span.effect !== "read" && !span.unchanged;
    return [...(wentOut ? [{ step: top, span }] : []), ...writeSpans(span.children ?? [], top)];
  });
}
