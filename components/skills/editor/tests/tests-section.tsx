"use client";

import type { ReactNode } from "react";
import { FormContext } from "@/components/schema-form/form-context";
import type { SectionProps } from "@/components/skills/editor/section";
import { ProblemList } from "@/components/skills/problem-list";
import { Callout } from "@/components/ui/callout";
import { ExampleList } from "./example-list";
import { TestList } from "./test-list";

export function TestsSection(props: SectionProps): ReactNode {
  const { problems, readOnly } = props;
  const aboutLists = problems.filter(({ path }) => path === "tests" || path === "examples");
  return (
    <FormContext value={{ problems, readOnly }}>
      <div className="flex min-w-0 flex-col gap-4">
        {aboutLists.length > 0 && (
          <Callout tone="danger">
            <ProblemList problems={aboutLists} />
          </Callout>
        )}
        <TestList {...props} />
        <ExampleList {...props} />
      </div>
    </FormContext>
  );
}
