import type { Transaction } from "@/lib/platform/database/db";
import { findSkills } from "@/lib/skills/find-skill";
import type { History, Version } from "@/lib/skills/lineage/lineage";
import { readHistories } from "@/lib/skills/lineage/read-history";

/** What the library has under a name. */
export type Standing = History;

/** By key. */
export async function readStandings(db: Transaction, names: string[]): Promise<Map<string, Standing>> {
  const histories = await readHistories(db, [...(await findSkills(db, names)).values()]);
  return new Map(histories.map((history) => [history.skill.key, history]));
}

/** The stable version, and the later ones that wait as the draft or in staging. */
export function currentVersions({ skill, versions }: Standing): Version[] {
  const { stableId, stagingId, draftId } = skill;
  return versions.filter(({ id }) => [stableId, stagingId, draftId].includes(id) && id >= (stableId ?? ""));
}
