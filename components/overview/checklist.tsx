import { Circle, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { ImportButton } from "@/components/skills/import/import-button";
import { LinkButton } from "@/components/ui/link-button";
import { Section } from "@/components/ui/section";
import type { FirstSteps } from "@/lib/insights/overview/first-steps";
import { InstallSampleButton } from "./sample/install-sample-button";

type Step = { title: string; detail: string; done: boolean; action: string; href: string };

function stepsOf({ published_skill: skill, has_tried, agent, has_grant }: FirstSteps): Step[] {
  const agentPage = agent ? `/agents/${agent}` : "/agents";
  return [
    {
      title: "Publish a skill",
      detail: "A skill is one thing that an agent can do. Write one, or import the tools that you have.",
      done: skill !== null,
      action: "New skill",
      href: "/skills/~new",
    },
    {
      title: "Try it by hand",
      detail: "Run it from a form, with no model, and read its trace.",
      done: has_tried,
      action: skill ? "Try one" : "Open skills",
      href: skill ? `/skills/${skill}/try` : "/skills",
    },
    {
      title: "Create an agent",
      detail: "Each program that calls Skillyard gets a key of its own.",
      done: agent !== null,
      action: "Create agent",
      href: "/agents?new=1",
    },
    {
      title: "Grant it a skill",
      detail: "An agent can list and call only the skills that it was granted.",
      done: has_grant,
      action: "Choose skills",
      href: agentPage,
    },
    {
      title: "Make the first call",
      detail: "The agent's page has curl, TypeScript and Python to copy.",
      done: false,
      action: "Get the code",
      href: agent ? `${agentPage}?tab=snippets` : agentPage,
    },
  ];
}

export function StepList({ progress }: { progress: FirstSteps }): ReactNode {
  const steps = stepsOf(progress);
  const next = steps.find(({ done }) => !done);
  return (
    <ol aria-label="First steps" className="divide-y">
      {steps.map((step) => (
        <li key={step.title} className="flex flex-wrap items-center gap-3 px-4 py-3">
          {step.done ? (
            <CircleCheck role="img" aria-label="Done" className="text-success" />
          ) : (
            <Circle role="img" aria-label="To do" className="text-muted" />
          )}
          <div className="min-w-0 flex-1 basis-40">
            <p className="font-medium">{step.title}</p>
            <p className="text-muted">{step.detail}</p>
          </div>
          {!step.done && (
            <LinkButton href={step.href} variant={step === next ? "primary" : undefined}>
              {step.action}
            </LinkButton>
          )}
        </li>
      ))}
    </ol>
  );
}

export function Checklist({ progress }: { progress: FirstSteps }): ReactNode {
  return (
    <Section
      title="Get started"
      description="Charts take this list's place after an agent's first call."
      actions={
        <>
          <ImportButton />
          <InstallSampleButton />
        </>
      }
      flush
    >
      <StepList progress={progress} />
    </Section>
  );
}
