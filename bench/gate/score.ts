import type { Case } from "./run-subject";

export type Score = {
  /** The mutants that some call exposes, and that could be staged. */
  exposed: Case[];
  promoted: Case[];
  /** The rewrites that the oracle confirms, and that could be staged. */
  harmless: Case[];
  stopped: Case[];
  /** The subjects on which an equal version did not pass, so that a stopped mutant proves nothing. */
  failedControls: Case[];
};

export function metTheGate({ ending }: Case): boolean {
  return ending !== undefined && ending.end !== "not staged";
}

export function scoreOf(cases: Case[]): Score {
  const isPromoted = ({ ending }: Case): boolean => ending?.end === "promoted";
  const exposed = cases.filter((each) => each.role === "mutant" && metTheGate(each));
  const harmless = cases.filter((each) => each.role === "rewrite" && metTheGate(each));
  return {
    exposed,
    promoted: exposed.filter(isPromoted),
    harmless,
    stopped: harmless.filter((each) => !isPromoted(each)),
    failedControls: cases.filter((each) => each.role === "control" && !isPromoted(each)),
  };
}
