import { z } from "zod";
import type { Catalogue } from "@/lib/routing/catalogue";
import { redirectChain } from "@/lib/routing/redirect-chain";
import { answersCalls } from "@/lib/routing/visibility";
import type { SkillDefinition } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { nestedSkillNames } from "@/lib/skills/steps/actions";

export const dependantSchema = z.object({
  name: z.string(),
  how: z.enum(["calls", "depends_on", "redirects"]),
  where: z.enum(["stable", "staging", "draft", "disabled"]).describe("Only stable ones are in use now."),
});

export type Dependant = z.output<typeof dependantSchema>;

type Need = { key: string; how: Dependant["how"] };

export function needsOf(definition: SkillDefinition): Need[] {
  return [
    ...nestedSkillNames(definition).map((name): Need => ({ key: skillKey(name), how: "calls" })),
    ...definition.depends_on.map((name): Need => ({ key: skillKey(name), how: "depends_on" })),
  ];
}

/** By key, the published skills that need each skill, directly or through its old names. */
export function findDependants(catalogue: Catalogue): Map<string, Dependant[]> {
  const found = new Map<string, Dependant[]>();
  for (const skill of catalogue.all()) {
    const { name, state, stable } = skill;
    if (!stable || (state === "archived" && !answersCalls(skill))) continue;
    const where = state === "disabled" ? "disabled" : "stable";
    for (const need of needsOf(stable.definition)) {
      const needed = catalogue.find(need.key)?.stable;
      const further = needed ? redirectChain(catalogue, needed) : [];
      for (const key of [need.key, ...further.map(({ definition }) => skillKey(definition.name))]) {
        if (key === skillKey(name)) continue;
        const dependants = found.get(key) ?? [];
        dependants.push({ name, how: stable.successor ? "redirects" : need.how, where });
        found.set(key, dependants);
      }
    }
  }
  return found;
}
