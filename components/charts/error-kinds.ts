import type { Period } from "@/lib/insights/overview/get-call-series";
import { ERROR_KINDS, type ErrorKind } from "@/lib/platform/failure";

const blend = (one: string, other: string): string => `color-mix(in oklch, var(${one}), var(${other}))`;

export const KIND_COLORS: Record<ErrorKind, string> = {
  upstream: "var(--danger-solid)",
  timeout: "var(--chart-3)",
  internal: "var(--chart-4)",
  invalid_arguments: "var(--chart-1)",
  business: "var(--chart-2)",
  denied: "var(--chart-5)",
  needs_authorization: blend("--chart-4", "--chart-5"),
  unmet_dependency: blend("--chart-1", "--chart-2"),
  limit: blend("--chart-2", "--chart-3"),
  cancelled: blend("--chart-3", "--chart-5"),
  not_found: blend("--chart-1", "--chart-4"),
};

export function failuresOf(period: Period, kind: ErrorKind): number {
  return period.failures_by_kind[kind] ?? 0;
}

/** The kinds of error that occurred, most frequent first. */
export function kindsIn(period: Period): ErrorKind[] {
  return ERROR_KINDS.filter((kind) => failuresOf(period, kind) > 0).sort(
    (one, other) => failuresOf(period, other) - failuresOf(period, one),
  );
}
