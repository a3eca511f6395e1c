import type { Catalogue } from "./catalogue";

/** By its stored mark, never by its name: a user may call a skill of their own `sample_anything`. */
export function isSampleSkill({ catalogue }: { catalogue: Catalogue }, name: string): boolean {
  return catalogue.find(name)?.isSample === true;
}
