import type { Scrub } from "@/lib/platform/scrub";
import type { Span } from "./call";

/** Applies `change` to what users and the outside wrote in a span, and leaves the span's own shape alone. */
export function mapSpan(span: Span, change: Scrub): Span {
  const { params, output, error, note, logs, children } = span;
  return {
    ...span,
    params: params === undefined ? undefined : change(params),
    output: output === undefined ? undefined : change(output),
    error: error && {
      ...error,
      message: change(error.message),
      detail: error.detail && change(error.detail),
    },
    note: note && change(note),
    logs: logs?.map(change),
    children: children?.map((child) => mapSpan(child, change)),
  };
}
