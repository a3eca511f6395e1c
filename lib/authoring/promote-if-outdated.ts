import type { Actor } from "@/lib/access/actor";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import { promote } from "@/lib/releases/end-rollout";
import { readEvidence } from "@/lib/releases/evidence/read-evidence";
import { requireTrial, type SkillTrial } from "@/lib/releases/find-trial";
import type { RuntimeServices } from "@/lib/runtime/services";
import { requireVersion } from "@/lib/skills/find-skill";
import { outdatedStagings } from "@/lib/skills/lineage/outdated-stagings";
import { demandStaged } from "@/lib/skills/rollouts/rollout";
import { placeVersion } from "./place-version";

/**
 * Merges an outdated staged version with stable, tests the result, and stages and promotes it in one change, so that
 * it is watched like any other. Gives its trial. `readAsSeen` refuses if the rollout is not as its operator saw it.
 */
export async function promoteIfOutdated(
  services: RuntimeServices,
  actor: Actor,
  readAsSeen: (db: Transaction) => Promise<SkillTrial>,
): Promise<SkillTrial | undefined> {
  const { db } = services;
  const { skill, row: rollout } = await readAsSeen(db);
  if (rollout.endedAt || !(await outdatedStagings(db, [skill.id])).has(skill.id)) return undefined;
  const { name } = skill;
  const reason = inWords("rollout.promoted_merged", {
    name: actor.name,
    version: rollout.version,
    baseVersion: rollout.baseVersion,
  });
  let promoted: SkillTrial | undefined;
  await placeVersion(services, actor, {
    name,
    channel: "staging",
    row: await requireVersion(db, skill, { version: rollout.version }),
    around: async (change, store) => {
      await readAsSeen(change.tx);
      demandStaged(await requireTrial(change.tx, { name, id: rollout.id }));
      await store();
      promoted = await requireTrial(change.tx, { name });
      const { row } = promoted;
      const evidence = await readEvidence(change.tx, row, "staging");
      await promote(change, { skill: name, row, evidence, reason }, { passedGate: false, accepts: [] });
    },
  });
  return promoted;
}
