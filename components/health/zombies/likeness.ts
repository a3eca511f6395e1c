import type { QueuedZombie } from "@/lib/insights/zombies/list-zombies";

type Nearest = NonNullable<QueuedZombie["look_alike"]>;

/** Every skill has a nearest one. Below this it is no look-alike, and no sensible target for a merge. */
const MIN_SIMILARITY = 0.4;

export function isAlike(nearest: Nearest | null): nearest is Nearest {
  return nearest !== null && nearest.similarity >= MIN_SIMILARITY;
}

export function describeLikeness({ similarity, zombie }: Nearest): string {
  return `${Math.round(similarity * 100)}% alike${zombie ? ", a zombie too" : ""}`;
}
