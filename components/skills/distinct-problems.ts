import type { FieldProblem } from "@/lib/platform/refusal";

export function distinctProblems(problems: FieldProblem[]): FieldProblem[] {
  return [...new Map(problems.map((problem) => [`${problem.path} ${problem.message}`, problem])).values()];
}
