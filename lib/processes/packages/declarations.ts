import { type Message, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { type Requirement, readRequirement } from "./requirement";

export type Place = { path: string; line?: number };

/** What a version's files say about packages, gathered as they are read. */
export type Declarations = {
  requirements: Requirement[];
  /** These bound a package's version, and do not ask for it. */
  constraints: Requirement[];
  pythons: (Place & { versions: string })[];
  problems: FieldProblem[];
};

export function problemAt({ path, line }: Place, why: Message): FieldProblem {
  return line
    ? { ...sayAt(path, "packages.at_line", { line, why }), code: why.code, line }
    : sayAt(path, why);
}

export function report(into: Declarations, place: Place, why: Message | undefined): void {
  if (why) into.problems.push(problemAt(place, why));
}

export function declare(
  into: Declarations,
  place: Place,
  text: string,
  { kind = "requirements", hashes }: { kind?: "requirements" | "constraints"; hashes?: string[] } = {},
): void {
  const read = readRequirement(text, hashes);
  if ("code" in read) report(into, place, read);
  else into[kind].push(read);
}
