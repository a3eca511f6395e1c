import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import {
  getImprovementAction,
  stopImprovementsAction,
} from "@/app/(console)/evaluations/improvements/actions";
import { CaseParts } from "@/components/evaluations/improve/case-parts";
import { HeldOutReport } from "@/components/evaluations/improve/held-out-report";
import { ImprovementBadge } from "@/components/evaluations/improve/improvement-badge";
import { Outcome } from "@/components/evaluations/improve/outcome";
import { Rounds } from "@/components/evaluations/improve/rounds";
import { Spending } from "@/components/evaluations/improve/spending";
import { Steps } from "@/components/evaluations/improve/steps";
import { WordingDiff } from "@/components/evaluations/improve/wording-diff";
import { StopButton } from "@/components/evaluations/stop-button";
import { RefreshOnChange } from "@/components/releases/refresh-on-change";
import { SkillLink } from "@/components/skills/skill-link";
import { OwnedBy } from "@/components/teams/owned-by";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import { getImprovement } from "@/lib/authoring/improve/get-improvement";
import { listSkills } from "@/lib/skills/list-skills";

export const metadata: Metadata = { title: "Improvement" };

const BREADCRUMB = [
  { label: "Evaluations", href: "/evaluations" },
  { label: "Improvements", href: "/evaluations/improvements" },
];

export default async function ImprovementPage(props: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const { id } = await props.params;
  const improvement = await load(getImprovement, { id });
  const { skill, status, outcome, before, proposal, report, rounds, parts } = improvement;
  const { items } = await load(listSkills, { names: skill });
  const isRunning = status === "running";
  return (
    <>
      <PageHeader
        title={`Improving ${skill}`}
        breadcrumb={BREADCRUMB}
        badges={<ImprovementBadge {...improvement} />}
        description={
          <span className="wrap-anywhere">
            From <SkillLink name={skill} /> {improvement.base_version}, for the agent {improvement.agent}.
            Started by {improvement.started_by} <Time value={improvement.started_at} />.
          </span>
        }
        actions={
          isRunning && (
            <StopButton permission="skills:edit" stop={stopImprovementsAction.bind(null, { ids: [id] })} />
          )
        }
      />
      {isRunning && <RefreshOnChange shown={improvement} read={getImprovementAction.bind(null, { id })} />}
      <div className="flex flex-col gap-4">
        {isRunning ? (
          <Steps improvement={improvement} />
        ) : (
          <OwnedBy thing={items[0]}>
            <Outcome improvement={improvement} channels={items[0]?.channels} />
          </OwnedBy>
        )}
        {proposal && outcome !== "nothing_better" && (
          <Section title={outcome ? "Proposed wording" : "Best wording so far"}>
            <WordingDiff before={before} after={proposal} />
          </Section>
        )}
        {report?.result && report.status === "done" && <HeldOutReport id={report.id} tally={report.result} />}
        {rounds.length > 0 && <Rounds improvement={improvement} />}
        <div className="grid items-start gap-4 lg:grid-cols-2">
          {parts.report.cases > 0 && <CaseParts skill={skill} parts={parts} />}
          <Spending improvement={improvement} />
        </div>
      </div>
    </>
  );
}
