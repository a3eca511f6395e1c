import { isUsersWords } from "@/lib/evaluations/cases/case";
import type { Choice } from "@/lib/evaluations/choice";
import type { EvaluationView } from "@/lib/evaluations/get-evaluation";
import type { Side } from "@/lib/evaluations/plan";
import type { Usage } from "@/lib/evaluations/usage";
import { pluralize } from "@/lib/platform/pluralize";
import { MASK } from "@/lib/platform/scrub";

export type CaseResult = EvaluationView["results"][number];

const NONE = "no skill";

/** A build's log and a pull request have readers who may not read calls, so real users' words stay out of them. */
export function withoutUsersWords(view: EvaluationView): EvaluationView {
  const bare = ({ skill, right, offered, problem }: Choice): Choice => ({
    skill,
    right,
    offered,
    problem: problem && MASK,
  });
  const results = view.results.map((result, at): CaseResult => {
    if (!isUsersWords(result)) return result;
    const runs = result.runs.map((run) =>
      "error" in run ? run : { baseline: bare(run.baseline), candidate: bare(run.candidate) },
    );
    return { ...result, request: `A user's request (case ${at + 1})`, messages: [], input: undefined, runs };
  });
  return { ...view, results };
}

export function expectedOf({ skill, not_skill }: CaseResult): string {
  return skill ?? (not_skill ? `not ${not_skill}` : NONE);
}

/** Such as `get_order ×2, no skill`. */
export function choicesOf({ runs }: CaseResult, side: Side): string {
  const named = ({ skill, right, problem }: Choice): string =>
    (skill ?? NONE) + (problem && !right ? " (wrong arguments)" : "");
  const names = runs.map((run) => ("error" in run ? "error" : named(run[side])));
  return [...new Set(names)]
    .map((name) => [name, names.filter((each) => each === name).length] as const)
    .map(([name, count]) => (count > 1 ? `${name} ×${count}` : name))
    .join(", ");
}

export function describeUsage({ requests, input_tokens, output_tokens, cost }: Usage): string {
  const price = cost === null ? "an unknown cost" : `a cost of ${Number(cost.toPrecision(3))}`;
  return `${pluralize(requests, "request")}, ${input_tokens + output_tokens} tokens and ${price}`;
}

export function verdictOf({ regression, regressed, error, unanswered }: EvaluationView): string {
  if (regression)
    return `Regression in the cases of: ${regressed.map((name) => name ?? NONE).join(", ") || "several skills"}.`;
  if (error) return `It did not finish. ${error}`;
  return unanswered > 0
    ? `The model did not answer ${pluralize(unanswered, "case")}, so a regression may be hidden.`
    : "No regression.";
}

export function figuresOf(view: EvaluationView): string[] {
  const { baseline, candidate, wins, losses, errors, difference, model_labelled, left_out } = view;
  const { better_cases, worse_cases, verdict, p } = difference;
  const noise = verdict === "noise" ? "may be noise" : "is more than noise";
  return [
    `Right in ${baseline.right} of ${baseline.total} runs before, and in ${candidate.right} after. Wins: ${wins}. Losses: ${losses}. Errors: ${errors}.`,
    ...(verdict === "same"
      ? []
      : [
          `${pluralize(better_cases, "case")} got better and ${worse_cases} worse, which ${noise} (p = ${p.toPrecision(2)}).`,
        ]),
    ...(model_labelled > 0 ? [`Model-labelled cases: ${model_labelled} of ${view.cases}.`] : []),
    ...(left_out > 0 ? [`Known cases left out: ${left_out}. Raise --max-cases to take them.`] : []),
    ...view.warnings,
    `It took ${describeUsage(view.usage)}.`,
  ];
}
