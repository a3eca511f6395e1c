import type { CallsLink } from "@/components/calls/calls-href";
import { countedHref } from "@/components/charts/counted-href";

/** What every figure on the tab is counted over. */
export type Scope = { skill: string; agent?: string; from: string; to: string };

export function scopedCallsHref(scope: Scope, narrower: CallsLink = {}): string {
  return countedHref(scope, { skill: scope.skill, agent: scope.agent, ...narrower });
}

/** The searches that offered the skill. */
export function scopedSearchesHref(
  { skill, agent, from, to }: Scope,
  narrower: { chosen?: string; not_chosen?: string } = {},
): string {
  return `/routing/searches?${new URLSearchParams({ offered: skill, ...(agent && { agent }), from, to, ...narrower })}`;
}
