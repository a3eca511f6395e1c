import type { FieldProblem } from "@/lib/platform/refusal";

export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`);
}

/** The first problem at this path or inside it. */
export function problemAt(problems: FieldProblem[], path: string): string | undefined {
  return problems.find((problem) => isWithin(problem.path, path))?.message;
}
