import { useState } from "react";
import { testSkillAction } from "@/app/(console)/skills/test-actions";
import type { ActionFailure } from "@/components/ui/action-result";
import { useAction } from "@/components/ui/use-action";
import type { TestResult } from "@/lib/authoring/checks/run-tests";
import type { SkillDocument, SkillTest } from "@/lib/skills/document";

export type TestRun = { result: TestResult; test: SkillTest; isCurrent: boolean };

type Finished = { result: TestResult; test: SkillTest; draft: SkillDocument };

type TestRuns = {
  /** Resolves to the position of the first test that failed. */
  run: (indexes: number[]) => Promise<number | undefined>;
  runOf: (index: number) => TestRun | undefined;
  forget: (index: number) => void;
  running: number[];
  refusal: ActionFailure | undefined;
};

/** The fields that decide how a test turns out. */
const BEHAVIOUR = [
  "input_schema",
  "output_schema",
  "steps",
  "result",
  "files",
  "effect",
  "capabilities",
  "timeout_ms",
] as const;

export function useTestRuns(draft: SkillDocument, team?: string): TestRuns {
  const action = useAction(testSkillAction, { refresh: false, quiet: true });
  const [finished, setFinished] = useState<(Finished | undefined)[]>([]);
  const [running, setRunning] = useState<number[]>([]);

  async function run(indexes: number[]): Promise<number | undefined> {
    const tests = indexes.flatMap((index) => draft.tests[index] ?? []);
    setRunning(indexes);
    const answer = await action.run({ document: { ...draft, tests }, team });
    setRunning([]);
    if (!answer.ok) return undefined;
    const { results } = answer.value;
    setFinished((earlier) =>
      draft.tests.map((test, index) => {
        const result = results[indexes.indexOf(index)];
        return result ? { result, test, draft } : earlier[index];
      }),
    );
    return indexes.find((_, at) => !results[at]?.passed);
  }

  function runOf(index: number): TestRun | undefined {
    const last = finished[index];
    if (!last) return undefined;
    const isCurrent =
      last.test === draft.tests[index] && BEHAVIOUR.every((field) => last.draft[field] === draft[field]);
    return { result: last.result, test: last.test, isCurrent };
  }

  return {
    run,
    runOf,
    running,
    refusal: action.failure,
    forget: (index) => setFinished(finished.toSpliced(index, 1)),
  };
}
