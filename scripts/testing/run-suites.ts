import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { JSONReport } from "@playwright/test/reporter";
import type { JsonTestResults } from "vitest/reporters";
import { emptyFolder } from "@/tooling/empty-folder";
import { runProgram } from "@/tooling/run-program";
import { failedInPlaywright, failedInVitest } from "./failed-tests";
import { type Tally, tallyOf } from "./tally";

export async function runVitest(filters: string[] = [], env: Record<string, string> = {}): Promise<Tally> {
  const { succeeded, report } = await withReport<JsonTestResults>((file) =>
    runProgram(
      "vitest",
      ["run", "--reporter=default", "--reporter=json", `--outputFile=${file}`, ...filters],
      {
        NODE_ENV: "test",
        ...env,
      },
    ),
  );
  return tallyOf(succeeded, {
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests + report.numTodoTests,
    failures: failedInVitest(report),
  });
}

export async function runPlaywright(specs: string[] = []): Promise<Tally> {
  const { succeeded, report } = await withReport<JSONReport>((file) =>
    runProgram("playwright", ["test", "--reporter=list,json", ...specs], {
      PLAYWRIGHT_JSON_OUTPUT_FILE: file,
    }),
  );
  const { expected, unexpected, flaky, skipped } = report.stats;
  return tallyOf(succeeded, {
    passed: expected,
    failed: unexpected + flaky,
    skipped,
    failures: failedInPlaywright(report),
  });
}

async function withReport<Report>(
  run: (reportFile: string) => Promise<boolean>,
): Promise<{ succeeded: boolean; report: Report }> {
  const folder = await emptyFolder();
  const file = join(folder.path, "report.json");
  try {
    const succeeded = await run(file);
    return { succeeded, report: JSON.parse(await readFile(file, "utf8")) };
  } finally {
    await folder.remove();
  }
}
