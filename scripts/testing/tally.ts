/** `failures` has a line for each failed test, with its name and its reason. */
export type Tally = { passed: number; failed: number; skipped: number; failures?: string[] };

const NO_TESTS: Tally = { passed: 0, failed: 0, skipped: 0 };
const MAX_FAILURES_SHOWN = 10;

/** A program can fail with no failed test, as when a file does not load. That still counts as a failure. */
export function tallyOf(succeeded: boolean, tests: Tally = NO_TESTS): Tally {
  return succeeded ? tests : { ...tests, failed: Math.max(tests.failed, 1) };
}

export function sumOf(tallies: Tally[]): Tally {
  const sum = (field: "passed" | "failed" | "skipped"): number =>
    tallies.reduce((total, tally) => total + tally[field], 0);
  return { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") };
}

export function describeTally({ passed, failed, skipped }: Tally): string {
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`;
}

/** Names what failed, since the end of a long log may be all that a CI service keeps. */
export function describeStage(title: string, { passed, failed, skipped, failures = [] }: Tally): string {
  if (skipped > 0 && passed + failed === 0) return `skip  ${title}`;
  const hidden = failures.length - MAX_FAILURES_SHOWN;
  const shown = [...failures.slice(0, MAX_FAILURES_SHOWN), ...(hidden > 0 ? [`and ${hidden} more`] : [])];
  return [`${failed > 0 ? "FAIL" : "ok  "}  ${title}`, ...shown.map((line) => `      ${line}`)].join("\n");
}
