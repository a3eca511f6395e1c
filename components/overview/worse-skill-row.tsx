import { TrendingUp } from "lucide-react";
import type { ReactNode } from "react";
import { callHref } from "@/components/calls/calls-href";
import { countedHref } from "@/components/charts/counted-href";
import { SkillLink } from "@/components/skills/skill-link";
import { formatNumber, formatPercent } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { Overview } from "@/lib/insights/overview/get-overview";
import type { WorseSkill } from "@/lib/insights/overview/worse-skills";
import { pluralize } from "@/lib/platform/pluralize";
import { AttentionRow } from "./attention-row";

export function WorseSkillRow({ skill, overview }: { skill: WorseSkill; overview: Overview }): ReactNode {
  const { name, calls, failures, previous, cause } = skill;
  const narrower = { ...overview.filter, skill: name, status: "failed" } as const;
  const failed = countedHref(overview.total, narrower);
  const next = cause?.sample_call_id
    ? {
        action: cause.step === null ? "Open a sample call" : "Open the failing step",
        href: callHref(cause.sample_call_id, cause.step),
      }
    : { action: "Open its failures", href: failed };
  return (
    <AttentionRow
      {...next}
      icon={<TrendingUp />}
      tone="danger"
      title={
        <>
          <SkillLink name={name} /> got worse:{" "}
          <Link href={failed} className="text-danger hover:underline">
            {formatPercent(failures / calls)} failed
          </Link>
          , up from{" "}
          <Link href={countedHref(overview.previous, narrower)} className="hover:underline">
            {formatPercent(previous.failures / previous.calls)}
          </Link>
        </>
      }
    >
      {formatNumber(failures)} of {pluralize(calls, "call")}.{" "}
      {cause &&
        `${cause.step === null ? sentenceCase(cause.kind) : `The step ${cause.step} fails`}: ${cause.message}`}
    </AttentionRow>
  );
}
