import { type CallsLink, callsHref } from "@/components/calls/calls-href";

/** The very calls that a dashboard counted in a period. */
export function countedHref({ from, to }: { from: string; to: string }, narrower: CallsLink = {}): string {
  return callsHref({ origin: "live", status: "ended", from, to, ...narrower });
}
