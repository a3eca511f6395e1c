import { z } from "zod";

export const rankedSkillSchema = z.object({ name: z.string(), calls: z.int(), failures: z.int() });

export type RankedSkill = z.output<typeof rankedSkillSchema>;

const RANKED = 6;

export function rankSkills(
  counts: Map<string, Omit<RankedSkill, "name">>,
  by: "calls" | "failures",
): RankedSkill[] {
  return [...counts]
    .map(([name, counted]) => ({ name, ...counted }))
    .filter((skill) => skill[by] > 0)
    .sort((one, other) => other[by] - one[by] || (one.name < other.name ? -1 : 1))
    .slice(0, RANKED);
}
