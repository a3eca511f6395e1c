import type { EvaluationView } from "@/lib/evaluations/get-evaluation";

export type CaseResult = EvaluationView["results"][number];
export type Show = "changed" | "wrong" | "errors" | "all";

/** Stands for null in an address. No skill can have this name. */
export const NONE = "(none)";

type Picked = { show: Show; counts: Record<Show, number>; picked: CaseResult[] };

function wrongChoices({ runs }: CaseResult): string[] {
  return runs
    .flatMap((run) => ("error" in run ? [] : [run.baseline, run.candidate]))
    .flatMap(({ right, skill }) => (right ? [] : (skill ?? NONE)));
}

/** The results that an address asks for, losses first. By default, the first kind that has any. */
export function pickResults(results: CaseResult[], query: Record<string, string>): Picked {
  const { expected, chosen } = query;
  const all = results
    .filter((result) => !expected || (result.skill ?? NONE) === expected)
    .filter((result) => !chosen || wrongChoices(result).includes(chosen));
  const kinds: Record<Show, CaseResult[]> = {
    changed: all.filter(({ changed }) => changed).sort((a, b) => a.gain - b.gain),
    wrong: all.filter((result) => wrongChoices(result).length > 0),
    errors: all.filter(({ runs }) => runs.some((run) => "error" in run)),
    all,
  };
  const names = Object.keys(kinds) as Show[];
  const show =
    names.find((name) => name === query.show) ?? names.find((name) => kinds[name].length > 0) ?? "all";
  const counts = Object.fromEntries(names.map((name) => [name, kinds[name].length])) as Picked["counts"];
  return { show, counts, picked: kinds[show] };
}
