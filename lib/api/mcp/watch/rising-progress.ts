import type { Progress } from "@/lib/connectors/connector";

/** A call's progress must rise, and each of its requests counts from its own start. A later one is shifted up. */
export function risingProgress(): (progress: Progress) => Progress {
  let last = Number.NEGATIVE_INFINITY;
  let shift = 0;
  return ({ progress, total, message }) => {
    if (progress + shift < last) shift = last + 1 - progress;
    last = progress + shift;
    return { progress: last, total: total === undefined ? undefined : total + shift, message };
  };
}
