import type { SkillDefinition } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { nestedSkillNames } from "@/lib/skills/steps/actions";

/** Groups items so that a skill comes after those that it calls. Skills in a cycle come last, together. */
export function inWaves<Item>(items: Item[], skillOf: (item: Item) => SkillDefinition | undefined): Item[][] {
  const waves: Item[][] = [];
  let left = items.map((item) => {
    const skill = skillOf(item);
    const key = skillKey(skill?.name ?? "");
    const calls = skill ? nestedSkillNames(skill).map(skillKey) : [];
    return { item, key, calls: calls.filter((called) => called !== key) };
  });
  while (left.length > 0) {
    const pending = new Set(left.map(({ key }) => key));
    const ready = left.filter(({ calls }) => !calls.some((called) => pending.has(called)));
    const wave = new Set(ready.length > 0 ? ready : left);
    waves.push([...wave].map(({ item }) => item));
    left = left.filter((each) => !wave.has(each));
  }
  return waves;
}
