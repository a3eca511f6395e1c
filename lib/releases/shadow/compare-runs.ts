import { compact, countBy } from "es-toolkit";
import { type DoorRequest, identityOf, pathOf } from "@/lib/connectors/shadow/exchange";
import type { Routes } from "@/lib/connectors/shadow/route";
import type { Json } from "@/lib/platform/json";
import {
  failureKey,
  NO_LONGER_REFUSES,
  NO_LONGER_STOPS,
  NOW_REFUSES,
  newReadKey,
  OUTPUT_UNKNOWN,
  REFUSES_OTHERWISE,
  wholeWriteKey,
} from "@/lib/releases/evidence/difference-keys";
import { differingFields, type Finding, type Sides } from "./differing-fields";
import type { ShadowRun } from "./run-shadow";

/** `control` is the live version's run. `again` is another of its runs, which shows what varies by itself. */
export type Runs = { control: ShadowRun; other: ShadowRun; again?: ShadowRun };

export type Viewpoint = { routes: Routes; liveIsNew: boolean };

const TURNED: Record<string, string> = { "(added)": "(removed)", "(removed)": "(added)" };

function differs(key: string): Finding {
  return { key, likeness: "differs" };
}

/** A statement's values are different columns, so each gets a key of its own. */
function fieldsOf({ action, params }: DoorRequest): Json {
  if (action === "http") {
    const { method: _method, ...others } = params;
    return others;
  }
  if (action !== "sql" || !Array.isArray(params.values)) return params;
  return {
    ...params,
    values: Object.fromEntries(params.values.map((value, index) => [`$${index + 1}`, value])),
  };
}

/** Gives each of `ours` its counterpart on the same route, if it has one. Equal writes find each other first. */
function pairWrites(
  ours: DoorRequest[],
  theirs: DoorRequest[],
  routes: Routes,
): Map<DoorRequest, DoorRequest> {
  const pairs = new Map<DoorRequest, DoorRequest>();
  const left = new Set(theirs);
  for (const nameOf of [identityOf, pathOf, (): string => ""]) {
    const names = new Map([...ours, ...left].map((write) => [write, routes.of(write) + nameOf(write)]));
    for (const write of ours.filter((each) => !pairs.has(each))) {
      const match = [...left].find((each) => names.get(each) === names.get(write));
      if (!match) continue;
      pairs.set(write, match);
      left.delete(match);
    }
  }
  return pairs;
}

function* differingContents({ control, other, again = control }: Runs, routes: Routes): Generator<Finding> {
  const repeats = pairWrites(control.writes, again.writes, routes);
  for (const [write, match] of pairWrites(control.writes, other.writes, routes)) {
    const [before, after, repeat] = [write, match, repeats.get(write) ?? write].map(fieldsOf);
    for (const { key, likeness } of differingFields({ before, after, again: repeat }, ""))
      yield { key: `write ${routes.of(write)}: ${key.slice(1)}`, likeness };
  }
}

/** A run that stopped early is reported as that, and not by all that it then left out. */
function* unmatchedWrites(old: ShadowRun, next: ShadowRun, routes: Routes): Generator<string> {
  const [before = {}, after = {}] = [old, next].map(({ writes }) =>
    countBy(writes, (write) => routes.of(write)),
  );
  const hasStopped = (run: ShadowRun, rival: ShadowRun): boolean =>
    run.outcome !== "passed" && rival.outcome === "passed";
  for (const route of Object.keys({ ...before, ...after })) {
    const [made, making] = [before[route] ?? 0, after[route] ?? 0];
    if (making < made && !next.halt && !hasStopped(next, old)) yield wholeWriteKey(route, "removed");
    if (making <= made || old.halt) continue;
    yield wholeWriteKey(route, made > 0 ? "repeated" : hasStopped(old, next) ? "reached" : "added");
  }
}

function* differingProducts({ control, other, again = control }: Runs): Generator<Finding> {
  const sides = (read: (run: ShadowRun) => Json | undefined): Sides => ({
    before: read(control),
    after: read(other),
    again: read(again.outcome === control.outcome ? again : control),
  });
  // What is remembered is kept however the call ends.
  const parts =
    control.outcome === "passed" ? (["output", "memory", "artifacts"] as const) : (["memory"] as const);
  for (const part of parts)
    yield* differingFields(
      sides((run) => run[part]),
      part,
    );
  // The words for bad arguments come from the schema's descriptions.
  if (
    control.outcome === "refused" &&
    [control, other].some(({ error }) => error?.kind !== "invalid_arguments")
  )
    yield* differingFields(
      sides(({ error }) => `${error?.kind}: ${error?.message}`),
      REFUSES_OTHERWISE,
    );
}

/** Undefined where they ended alike, and where the new version only mends a fault of the old. */
function differingOutcome(old: ShadowRun, next: ShadowRun): string | undefined {
  if (old.outcome === next.outcome) return undefined;
  if (old.outcome === "failed")
    return next.outcome === "passed" && old.wasStopped ? NO_LONGER_STOPS : undefined;
  if (next.outcome === "failed") return failureKey(next.error?.kind ?? "internal");
  return next.outcome === "refused" ? NOW_REFUSES : NO_LONGER_REFUSES;
}

/** The run lacked the answer to a write of its own, and that is why it failed or gave nothing. */
export function isCutOff({ lacksAnAnswer, outcome, output }: ShadowRun): boolean {
  return lacksAnAnswer && (outcome !== "passed" || output === null);
}

/** A run that ended for want of an answer has not failed. It got at least as far as a write or a read. */
export function settled(run: ShadowRun): ShadowRun {
  return run.halt || isCutOff(run) ? { ...run, outcome: "passed" } : run;
}

/** Every way in which the two runs differ. */
export function compareRuns(runs: Runs, { routes, liveIsNew }: Viewpoint): Finding[] {
  const { control, other } = runs;
  const isWhole = !other.halt && !isCutOff(other);
  const inFields = [
    ...differingContents(runs, routes),
    ...(isWhole && control.outcome === other.outcome ? differingProducts(runs) : []),
  ].map(({ key, likeness }) => ({
    key: liveIsNew ? key.replace(/\((added|removed)\)$/, (change) => TURNED[change] ?? change) : key,
    likeness,
  }));
  const [old, next] = liveIsNew ? [settled(other), control] : [control, settled(other)];
  const isOutputUnknown =
    isCutOff(other) &&
    control.outcome === "passed" &&
    (other.outcome !== "passed" || control.output !== null);
  const keys = [
    ...unmatchedWrites(old, next, routes),
    ...(other.halt
      ? [newReadKey(routes.ofRead(other.halt))]
      : [differingOutcome(old, next), isOutputUnknown && OUTPUT_UNKNOWN]),
  ];
  return [...inFields, ...compact(keys).map(differs)];
}
