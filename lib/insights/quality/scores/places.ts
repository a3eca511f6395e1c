import type { ErrorKind } from "@/lib/platform/failure";

export type Period = { from: string; to: string };

export function editorHref(skill: string, tab?: "triggers" | "schemas" | "steps" | "code" | "tests"): string {
  return tab ? `/skills/${skill}?tab=${tab}` : `/skills/${skill}`;
}

export function failedCallsHref(skill: string, period: Period, kind?: ErrorKind): string {
  const filters = { skill, origin: "live", status: "failed", ...period, ...(kind && { error_kind: kind }) };
  return `/calls?${new URLSearchParams(filters)}`;
}
