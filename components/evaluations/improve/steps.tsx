import { Circle, CircleCheck, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { CaseProgress } from "@/components/evaluations/case-progress";
import { Section } from "@/components/ui/section";
import type { ImprovementView } from "@/lib/authoring/improve/get-improvement";
import { pluralize } from "@/lib/platform/pluralize";

type Step = ImprovementView["step"];

export const STEP_LABELS: Record<Step, string> = {
  gathering: "Gathering cases",
  studying: "Finding what the model gets wrong",
  proposing: "Writing a new wording",
  selecting: "Trying it on other cases",
  reporting: "Testing the best on cases that it never saw",
};

export function Steps({ improvement }: { improvement: ImprovementView }): ReactNode {
  const { step, running, max_rounds } = improvement;
  const steps = Object.keys(STEP_LABELS) as Step[];
  return (
    <Section
      title="Progress"
      description={`The middle steps repeat for up to ${pluralize(max_rounds, "round")}. It goes on if you leave this page.`}
    >
      <ol aria-label="Steps" className="flex flex-col gap-2">
        {steps.map((each, at) =>
          each === step ? (
            <li key={each} aria-current="step" className="flex flex-wrap items-center gap-x-4 gap-y-1">
              <span className="flex items-center gap-2 font-medium">
                <LoaderCircle className="animate-spin text-accent" />
                {STEP_LABELS[each]}
              </span>
              {running && <CaseProgress {...running.progress} />}
            </li>
          ) : (
            <li key={each} className="flex items-center gap-2 text-muted">
              {at < steps.indexOf(step) ? <CircleCheck className="text-success" /> : <Circle />}
              {STEP_LABELS[each]}
            </li>
          ),
        )}
      </ol>
    </Section>
  );
}
