import type { CallOrigin, CallStatus } from "@/lib/calls/call";

export type CallsLink = Partial<
  Record<"skill" | "agent" | "tag" | "team" | "user" | "conversation" | "error_kind" | "from" | "to", string>
> & { status?: CallStatus | "ended"; origin?: CallOrigin };

export function callsHref(filters: CallsLink): string {
  const given = Object.entries(filters).filter(([, value]) => value);
  return `/calls?${new URLSearchParams(given)}`;
}

/** A call's own page. With a `step`, that step is open and in view. */
export function callHref(id: string, step?: string | null): string {
  return step == null ? `/calls/${id}` : `/calls/${id}?${new URLSearchParams({ step })}`;
}
