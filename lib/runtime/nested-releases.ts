import type { Catalogue } from "@/lib/routing/catalogue";
import type { Release } from "@/lib/routing/catalogue-skill";
import type { SkillDefinition } from "@/lib/skills/document";

/** The stable versions of all the skills that this one can reach, whose rules make up its approval right now. */
export function nestedReleases(catalogue: Catalogue, definition: SkillDefinition): Release[] {
  const [, ...nested] = catalogue.bindingOf(definition).definitions;
  return nested.flatMap(({ name }) => catalogue.find(name)?.stable ?? []);
}
