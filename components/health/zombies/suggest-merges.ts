import type { QueuedZombie } from "@/lib/insights/zombies/list-zombies";
import { isAlike } from "./likeness";
import type { MergeChoice } from "./merge-row";

/** For each zombie, the skill that is chosen in its place, else its look-alike. Never one that is leaving too. */
export function suggestMerges(zombies: QueuedZombie[]): MergeChoice[] {
  const leaving = new Set(zombies.map(({ name }) => name));
  return zombies.map(({ name, offers, look_alike }) => {
    const alike = isAlike(look_alike) ? [look_alike] : [];
    return {
      name,
      into: [...offers.chosen_instead, ...alike].find((other) => !leaving.has(other.name))?.name ?? "",
    };
  });
}
