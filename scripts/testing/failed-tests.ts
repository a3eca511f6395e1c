import { relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { JSONReport, JSONReportSuite } from "@playwright/test/reporter";
import type { JsonTestResults } from "vitest/reporters";

const MAX_REASON_CHARACTERS = 240;

/** One line, with the place in the test's own file if the error's stack has it. */
function describeFailure(file: string, title: string, error = ""): string {
  const text = stripVTControlCharacters(error);
  const line = /^:\d+/.exec(text.split(file)[1] ?? "")?.[0] ?? "";
  const [message = ""] = text.split(/\n\s+at /);
  return `${file}${line} > ${title}: ${message.replace(/\s+/g, " ").slice(0, MAX_REASON_CHARACTERS)}`;
}

export function failedInVitest({ testResults }: JsonTestResults): string[] {
  return testResults
    .filter(({ status }) => status === "failed")
    .flatMap(({ name, message, assertionResults }) => {
      const file = relative(process.cwd(), name);
      const failed = assertionResults.filter(({ status }) => status === "failed");
      if (failed.length === 0) return [describeFailure(file, "outside its tests", message)];
      return failed.map(({ fullName, failureMessages }) =>
        describeFailure(file, fullName, failureMessages?.[0]),
      );
    });
}

export function failedInPlaywright({ suites = [] }: JSONReport | JSONReportSuite): string[] {
  return suites.flatMap((suite) => [
    ...suite.specs
      .filter(({ ok }) => !ok)
      .map(({ file, title, tests }) => describeFailure(file, title, tests[0]?.results[0]?.error?.stack)),
    ...failedInPlaywright(suite),
  ]);
}
