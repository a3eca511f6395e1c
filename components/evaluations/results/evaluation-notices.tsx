import type { ReactNode } from "react";
import { CaseProgress } from "@/components/evaluations/case-progress";
import { Callout } from "@/components/ui/callout";
import { formatNumber } from "@/components/ui/format";
import { LinkButton } from "@/components/ui/link-button";
import type { EvaluationView } from "@/lib/evaluations/get-evaluation";
import { pluralize } from "@/lib/platform/pluralize";

export function EvaluationNotices({ evaluation }: { evaluation: EvaluationView }): ReactNode {
  const { status, stopped, error, progress, warnings, model_labelled, left_out, unanswered } = evaluation;
  const notes = [
    ...warnings,
    ...(unanswered > 0 ? [`${pluralize(unanswered, "case")} got only errors from the provider.`] : []),
    ...(left_out > 0 ? [`The limit on cases left out ${formatNumber(left_out)} more.`] : []),
  ];
  return (
    <>
      {status === "running" && (
        <Callout title="Asking the model. It goes on if you leave this page.">
          <CaseProgress {...progress} />
        </Callout>
      )}
      {status === "failed" && (
        <Callout
          tone={stopped ? "warning" : "danger"}
          className="wrap-anywhere"
          title={`It ended after ${formatNumber(progress.done)} of ${pluralize(progress.total, "case")}`}
        >
          {error}
        </Callout>
      )}
      {notes.length > 0 && (
        <Callout tone="warning" className="wrap-anywhere">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </Callout>
      )}
      {model_labelled > 0 && (
        <Callout
          action={
            <LinkButton size="sm" href="/evaluations/cases?label=model">
              Review them
            </LinkButton>
          }
        >
          {pluralize(model_labelled, "case was", "cases were")} model-labelled: no person had confirmed the
          right answer.
        </Callout>
      )}
    </>
  );
}
