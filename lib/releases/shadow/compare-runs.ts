import { compact } from "es-toolkit";
import type { Routes } from "@/lib/connectors/shadow/route";
import type { Json } from "@/lib/platform/json";
import {
  BREAKS_AFTER_WRITE,
  failureKey,
  NO_LONGER_STOPS,
  newReadKey,
  OUTPUT_UNKNOWN,
  REFUSES_OTHERWISE,
  refusalKey,
} from "@/lib/releases/evidence/difference-keys";
import { differingContents, reorderedWrites, unmatchedWrites } from "./compare-writes";
import { differingFields, type Finding, type NameOf } from "./differing-fields";
import type { ShadowRun } from "./run-shadow";

/** `control` is the live version's run. `again` is another of its runs, which shows what varies by itself. */
export type Runs = { control: ShadowRun; other: ShadowRun; again?: ShadowRun };

export type Viewpoint = { routes: Routes; liveIsNew: boolean; nameOf: NameOf };

const TURNED: Record<string, string> = { "(added)": "(removed)", "(removed)": "(added)" };

function* differingProducts({ control, other, again = control }: Runs, nameOf: NameOf): Generator<Finding> {
  const compare = (root: string, read: (run: ShadowRun) => Json | undefined): Generator<Finding> => {
    const repeat = again.outcome === control.outcome ? again : control;
    return differingFields({ before: read(control), after: read(other), again: read(repeat) }, root, nameOf);
  };
  // What is remembered is kept however the call ends.
  yield* compare("memory", ({ memory }) => memory);
  if (control.outcome === "passed") {
    yield* compare("output", ({ output }) => output);
    yield* compare("beside", ({ beside }) => beside);
    yield* compare("artifacts", ({ artifacts }) => artifacts);
  }
  // The words for bad arguments come from the schema's descriptions.
  const areBadArguments = [control, other].every(({ error }) => error?.kind === "invalid_arguments");
  if (control.outcome === "refused" && !areBadArguments)
    yield* compare(REFUSES_OTHERWISE, ({ error }) => `${error?.kind}: ${error?.message}`);
}

/** Which guard refused, in its author's words, so that accepting a change to one does not cover another. */
function guardOf({ error }: ShadowRun, routes: Routes): string {
  if (error?.kind !== "invalid_arguments") return routes.writtenStartOf(error?.message ?? "");
  const field = routes.writtenStartOf(error.fields?.[0]?.path.split(".")[0] ?? "");
  return field ? `the schema of ${field}` : "the input schema";
}

/** Undefined where they ended alike, and where the new version only mends a fault of the old. */
function differingOutcome(old: ShadowRun, next: ShadowRun, routes: Routes): string | undefined {
  if (old.outcome === next.outcome) return undefined;
  if (old.outcome === "failed") {
    // To ask another place where one had nothing is a mend. To skip the question is not.
    const wasGuard = old.stop === "on purpose" || (old.stop === "turned down" && !next.hasReadElsewhere);
    return next.outcome === "passed" && wasGuard ? NO_LONGER_STOPS : undefined;
  }
  if (next.outcome === "failed") return failureKey(next.error?.kind ?? "internal");
  return next.outcome === "refused"
    ? refusalKey("added", guardOf(next, routes))
    : refusalKey("removed", guardOf(old, routes));
}

/** The run lacked the answer to a write of its own, which may be why it failed or gave nothing. */
export function isCutOff({ lacksAnAnswer, outcome, output }: ShadowRun): boolean {
  return lacksAnAnswer && (outcome !== "passed" || output === null);
}

/** A run that ended for want of an answer has not failed. It got at least as far as a write or a read. */
export function settled(run: ShadowRun): ShadowRun {
  return run.halt || isCutOff(run) ? { ...run, outcome: "passed" } : run;
}

function missingOutput({ control, other }: Runs): string | undefined {
  if (!isCutOff(other)) return undefined;
  if (other.error) return BREAKS_AFTER_WRITE;
  return control.outcome === "passed" && control.output !== null ? OUTPUT_UNKNOWN : undefined;
}

/** Every way in which the two runs differ. */
export function compareRuns(runs: Runs, { routes, liveIsNew, nameOf }: Viewpoint): Finding[] {
  const { control, other, again = control } = runs;
  const isWhole = !other.halt && !isCutOff(other);
  const inFields = [
    ...differingContents([control.writes, other.writes, again.writes], routes, nameOf),
    ...(isWhole && control.outcome === other.outcome ? differingProducts(runs, nameOf) : []),
  ].map(({ key, likeness }) => ({
    key: liveIsNew ? key.replace(/\((added|removed)\)$/, (change) => TURNED[change] ?? change) : key,
    likeness,
  }));
  const [old, next] = liveIsNew ? [settled(other), control] : [control, settled(other)];
  const keys = [
    ...unmatchedWrites(old, next, routes),
    ...reorderedWrites(old, next, routes),
    ...(other.halt
      ? [newReadKey(routes.ofRead(other.halt))]
      : [differingOutcome(old, next, routes), missingOutput(runs)]),
  ];
  return [...inFields, ...compact(keys).map((key): Finding => ({ key, likeness: "differs" }))];
}
