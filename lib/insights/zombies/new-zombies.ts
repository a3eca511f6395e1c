import { DAY_MS } from "@/lib/platform/time-range";
import type { RoutingServices } from "@/lib/routing/services";
import { findZombies } from "./find-zombies";

/** A week, so that someone who looks every Monday misses none. */
export const NEW_FOR_MS = 7 * DAY_MS;

/** The zombies that entered the review queue in the last week and still wait there, newest first. */
export async function newZombies(services: RoutingServices): Promise<{ name: string; since: Date }[]> {
  const oldest = services.now().getTime() - NEW_FOR_MS;
  return (await findZombies(services))
    .filter(({ keep, since }) => !keep && since.getTime() >= oldest)
    .map(({ skill, since }) => ({ name: skill.name, since }))
    .sort((a, b) => b.since.getTime() - a.since.getTime());
}
