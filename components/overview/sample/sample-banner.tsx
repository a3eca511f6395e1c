"use client";

import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { ProgressBar } from "@/components/ui/progress-bar";
import { InstallSampleButton } from "./install-sample-button";
import { OwnStepsButton } from "./own-steps-button";
import { RemoveSampleButton } from "./remove-sample-button";
import { useSample } from "./sample-context";

function Notice(): ReactNode {
  const { state, progress, problem, first_steps } = useSample();
  if (state === "removing") return <Callout title="Removing the sample workspace…" />;
  if (state === "installing") {
    return (
      <Callout title="Installing the sample workspace…">
        <p className="flex flex-wrap items-center gap-x-3">
          Its agents are making two weeks of calls. This takes under a minute.
          <ProgressBar aria-label="Installing" max={1} value={progress || undefined} />
        </p>
      </Callout>
    );
  }
  const actions = (
    <>
      <InstallSampleButton when="failed" />
      {first_steps && <OwnStepsButton />}
      <RemoveSampleButton />
    </>
  );
  if (state === "failed") {
    return (
      <Callout tone="warning" title="The sample workspace is incomplete" action={actions}>
        {problem}
      </Callout>
    );
  }
  return (
    <Callout action={actions} className="items-center py-1.5 *:mt-0">
      <span className="font-medium">Sample data</span> from an imaginary plant shop has names that start with
      “sample”.
    </Callout>
  );
}

export function SampleBanner(): ReactNode {
  if (useSample().state === "none") return null;
  return (
    <section aria-label="Sample workspace" data-banner>
      <Notice />
    </section>
  );
}
