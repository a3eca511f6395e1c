import type { Transaction } from "@/lib/platform/database/db";
import type { SkillDefinition } from "@/lib/skills/document";
import { changesOnlyWording } from "@/lib/skills/field-classes";
import { requireVersion, type SkillRow } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { keepLaterWording } from "./keep-later-wording";

/** What undoing this promotion would make stable. Undefined unless agents still get the behaviour that it brought. */
export async function rollbackTarget(
  db: Transaction,
  skill: SkillRow,
  row: RolloutRow,
): Promise<SkillDefinition | undefined> {
  const stable = skill.stable?.version;
  if (row.state !== "promoted" || !row.baseVersion || !stable || stable === row.baseVersion) return undefined;
  const read = async (version: string): Promise<SkillDefinition> =>
    storedDefinition(await requireVersion(db, skill, { version }));
  const old = await read(row.baseVersion);
  if (stable === row.version) return old;
  const [promoted, live] = [await read(row.version), await read(stable)];
  return changesOnlyWording(promoted, live) ? keepLaterWording({ old, promoted, live }) : undefined;
}
