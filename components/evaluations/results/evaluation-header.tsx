import { uniq } from "es-toolkit";
import type { ReactNode } from "react";
import { stopEvaluationAction } from "@/app/(console)/evaluations/actions";
import { EvaluationBadge } from "@/components/evaluations/evaluation-badge";
import { formatNames } from "@/components/evaluations/figures";
import { StopButton } from "@/components/evaluations/stop-button";
import { MODE_LABELS } from "@/components/playground/labels";
import { rolloutHref } from "@/components/releases/rollout-href";
import { LinkButton } from "@/components/ui/link-button";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import type { EvaluationView } from "@/lib/evaluations/get-evaluation";
import { pluralize } from "@/lib/platform/pluralize";
import type { ShownSide } from "./sides";

type Props = { evaluation: EvaluationView; sides: ShownSide[] };

function titleOf({ evaluation: { changed }, sides }: Props): string {
  if (changed.length > 0) return `A change to ${formatNames(changed)}`;
  return sides.length > 1 ? sides.map(({ label }) => label).join(" against ") : "What the model chooses";
}

export function EvaluationHeader(props: Props): ReactNode {
  const { evaluation } = props;
  const { id, status, stopped, agent, models, mode, cases, runs, skills } = evaluation;
  const { improvement_id, rollout_id } = evaluation;
  const facts = [
    `Agent ${agent}`,
    uniq([models.baseline.model, models.candidate.model]).join(" and "),
    `${MODE_LABELS[mode]} mode`,
    `${pluralize(cases, "case")}, ${pluralize(runs, "run")} each`,
  ];
  return (
    <PageHeader
      title={titleOf(props)}
      breadcrumb={[{ label: "Evaluations", href: "/evaluations" }]}
      badges={<EvaluationBadge status={status} stopped={stopped} result={evaluation} />}
      description={
        <span className="wrap-anywhere">
          {facts.join(" · ")}. Started by {evaluation.started_by} <Time value={evaluation.started_at} />.
        </span>
      }
      actions={
        <>
          {improvement_id && (
            <LinkButton href={`/evaluations/improvements/${improvement_id}`}>See its improvement</LinkButton>
          )}
          {rollout_id && skills[0] && (
            <LinkButton href={rolloutHref({ skill: skills[0], id: rollout_id })}>See its rollout</LinkButton>
          )}
          {status === "running" && (
            <StopButton permission="skills:run" stop={stopEvaluationAction.bind(null, { id })} />
          )}
        </>
      }
    />
  );
}
