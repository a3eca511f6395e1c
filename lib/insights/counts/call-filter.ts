import type { RollupQuery } from "@/lib/calls/rollups/read-rollups";
import type { Platform } from "@/lib/platform/platform";

/** A tag stands for the skills that have it now. */
export type CallFilter = { agent?: string; tag?: string; skill?: string };

export function agentOf({ agent }: CallFilter): RollupQuery["agent"] {
  return agent ? { name: agent } : undefined;
}

/** The skills that the filter keeps, or undefined for all. */
export async function skillsOf({ db }: Platform, { tag, skill }: CallFilter): Promise<string[] | undefined> {
  if (!tag) return skill ? [skill] : undefined;
  const tagged = await db.skill.findMany({
    where: { tags: { has: tag }, name: skill || undefined },
    select: { name: true },
  });
  return tagged.map(({ name }) => name);
}
