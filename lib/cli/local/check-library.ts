import { partition } from "es-toolkit";
import { checkCode } from "@/lib/authoring/checks/check-code";
import { checkSteps } from "@/lib/authoring/checks/check-steps";
import { undeclaredImports } from "@/lib/authoring/packages/check-packages";
import type { FieldProblem } from "@/lib/platform/refusal";
import { needsOf } from "@/lib/processes/packages/read-needs";
import { skillKey } from "@/lib/skills/find-skill";
import { connectionNames, nestedSkillNames } from "@/lib/skills/steps/actions";
import type { Library, LocalSkill } from "./read-library";
import { wordProblem } from "./word-problem";

export type CheckedFolder = {
  path: string;
  name: string | null;
  errors: string[];
  warnings: string[];
  /** What a server must have for it, which no check of files can tell. */
  needs: { connections: string[]; skills: string[] };
};

const NO_NEEDS = { connections: [], skills: [] };

export function checkFolder(library: Library, { path, reading }: LocalSkill): CheckedFolder {
  const { known, uninstalled, uncompiled, shared } = library;
  if (!reading.ok) return { path, name: null, errors: [reading.reason], warnings: [], needs: NO_NEEDS };
  const { document } = reading;
  const key = skillKey(document.name);
  const worded = (problem: FieldProblem): string =>
    wordProblem(problem, { skill: path, shared: shared.path });
  // With no Python here, the folder may still be right for a server that has it.
  const [unasked, syntax] = partition(uncompiled.get(path) ?? [], (problem) => problem.path === "entry");
  const problems = [...syntax, ...checkSteps(document), ...checkCode(document)];
  return {
    path,
    name: document.name,
    errors: [...problems, ...needsOf(document).problems, ...(uninstalled.get(key) ?? [])].map(worded),
    warnings: [
      ...reading.warnings,
      ...[...unasked, ...undeclaredImports(known.get(key) ?? document)].map(worded),
    ],
    needs: {
      connections: connectionNames(document),
      skills: nestedSkillNames(document).filter((name) => !known.has(skillKey(name))),
    },
  };
}

/** All that can be told with no server. `_shared` is listed only when something is wrong with it. */
export function checkLibrary(library: Library): CheckedFolder[] {
  const checked = library.skills.map((skill) => checkFolder(library, skill));
  const firstPaths = new Map<string, string>();
  for (const { name, path, errors } of checked) {
    if (!name) continue;
    const first = firstPaths.get(skillKey(name));
    if (first) errors.push(`${first} has the name "${name}" too. Rename or remove one.`);
    else firstPaths.set(skillKey(name), path);
  }
  const { path, reading } = library.shared;
  const notes = reading.ok
    ? { errors: [], warnings: reading.warnings }
    : { errors: [reading.reason], warnings: [] };
  const isFine = notes.errors.length + notes.warnings.length === 0;
  return isFine ? checked : [...checked, { path, name: null, ...notes, needs: NO_NEEDS }];
}
