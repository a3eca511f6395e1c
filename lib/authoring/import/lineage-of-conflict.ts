import { freshLineage, isWaiting, type Lineage, lineageAfter } from "@/lib/skills/lineage/lineage";
import type { Arriving } from "./find-conflict";
import type { Standing } from "./standing";

/**
 * A file that meets someone's edit was made from the version that it was exported from, or that it last brought.
 * Undefined for a namesake, which shares no past with the skill.
 */
export function lineageOfConflict(
  standing: Standing,
  { source, base }: Pick<Arriving, "source" | "base">,
): Lineage | undefined {
  const origin = standing.versions.findLast((version) => version === base || version.source === source);
  if (!origin) return undefined;
  const wasReleased = origin.settledRevision !== null && origin.verdict !== "rejected";
  return wasReleased && !isWaiting(standing, origin)
    ? { ...freshLineage(standing), baseVersion: origin.version }
    : lineageAfter(standing, origin);
}
