import { ERROR_KINDS, type ErrorKind } from "@/lib/platform/failure";
import type { CorrectnessEvidence } from "./score-correctness";

/**
 * Whose doing each kind of failure is. A limit or an unmet dependency is the skill's when a step hit it, and the
 * caller's when a gate did: a rate limit, or a call made before those that it depends on.
 */
const BLAME: Record<ErrorKind, "skill" | "caller" | "depends"> = {
  upstream: "skill",
  timeout: "skill",
  internal: "skill",
  limit: "depends",
  unmet_dependency: "depends",
  business: "caller",
  invalid_arguments: "caller",
  denied: "caller",
  needs_authorization: "caller",
  cancelled: "caller",
  not_found: "caller",
};

type ByKind = Partial<Record<ErrorKind, number>>;

export function blameDependsOnStep(kind: ErrorKind): boolean {
  return BLAME[kind] === "depends";
}

/** `inSteps` are those of `failures` that happened once the skill was running. */
export function sortFailures(
  failures: ByKind,
  inSteps: ByKind,
): Pick<CorrectnessEvidence, "faults" | "excused"> {
  const rows = ERROR_KINDS.map((kind) => {
    const all = failures[kind] ?? 0;
    const own = { skill: all, caller: 0, depends: Math.min(all, inSteps[kind] ?? 0) }[BLAME[kind]];
    return { kind, own, others: all - own };
  });
  const listed = (side: "own" | "others"): CorrectnessEvidence["faults"] =>
    rows
      .map((row) => ({ kind: row.kind, calls: row[side] }))
      .filter(({ calls }) => calls > 0)
      .sort((a, b) => b.calls - a.calls);
  return { faults: listed("own"), excused: listed("others") };
}
