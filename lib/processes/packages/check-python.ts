import { range } from "es-toolkit";
import { say } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { type Declarations, problemAt } from "./declarations";

const CLAUSE = /^(===?|~=|!=|<=?|>=?)?v?(\d+(?:\.\d+)*)(\.\*)?[a-z.\d]*$/;
const PATCHES = range(40);

function meets(version: number[], clause: string): boolean {
  const [, operator = "==", digits, isPrefix] = CLAUSE.exec(clause) ?? [];
  if (!digits) return clause === "";
  const wanted = digits.split(".").map(Number);
  const order = (parts: number): number =>
    range(parts).reduce((sign, index) => sign || (version[index] ?? 0) - (wanted[index] ?? 0), 0);
  if (operator === "~=") return order(3) >= 0 && order(wanted.length - 1) === 0;
  const sign = order(isPrefix ? wanted.length : 3);
  if (operator === "!=") return sign !== 0;
  return operator.includes(sign === 0 ? "=" : sign < 0 ? "<" : ">");
}

/** Each `requires-python` that no release of this Python, such as `3.12`, would meet. */
export function checkPython({ pythons }: Declarations, python: string): FieldProblem[] {
  const minor = python.split(".").map(Number);
  return pythons.flatMap(({ versions, ...place }) => {
    const clauses = versions.replace(/\s/g, "").split(",");
    const isMet = PATCHES.some((patch) => clauses.every((clause) => meets([...minor, patch], clause)));
    return isMet ? [] : problemAt(place, say("packages.other_python", { versions, python }));
  });
}
