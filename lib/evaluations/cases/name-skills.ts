import { sayAt } from "@/lib/platform/message";
import { nearestNames } from "@/lib/platform/nearest-names";
import { type FieldProblem, invalidInput } from "@/lib/platform/refusal";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { Case } from "./case";

const MAX_PROBLEMS = 20;

/** Spells each skill as the library does. A case for a misspelt one would only ever be wrong, so it is refused. */
export function nameSkills<Given extends Case>(
  catalogue: Catalogue,
  cases: Given[],
  pathOf: (position: number, field: string) => string = (position, field) => `cases.${position}.${field}`,
): Given[] {
  const problems: FieldProblem[] = [];
  const named = cases.map((each, position) => {
    const field = each.skill ? "skill" : "not_skill";
    const name = each[field];
    if (!name) return each;
    const found = catalogue.find(name);
    if (!found && problems.length < MAX_PROBLEMS) {
      const nearest = nearestNames(
        name,
        catalogue.all().map((skill) => skill.name),
        3,
      );
      problems.push(sayAt(pathOf(position, field), "chat.unknown_skill", { name, nearest }));
    }
    return { ...each, [field]: found?.name };
  });
  if (problems.length > 0) throw invalidInput(problems);
  return named;
}
