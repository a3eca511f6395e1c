import { pick } from "es-toolkit/object";
import type { SkillRest, WaitingVersion } from "@/lib/formats/export/library";
import type { Transaction } from "@/lib/platform/database/db";
import { documentSchema, type SkillDocument } from "@/lib/skills/document";
import { requireVersion } from "@/lib/skills/find-skill";
import { isOutdated } from "@/lib/skills/lineage/lineage";
import { readHistory } from "@/lib/skills/lineage/read-history";
import { storedDefinition } from "@/lib/skills/read-document";
import { redirectOf } from "@/lib/skills/redirect";
import type { ChosenVersion } from "./choose-versions";

/** The same version gives the same bytes, in whatever order its fields were stored. */
function inOrder(document: SkillDocument): SkillDocument {
  return pick(document, documentSchema.keyof().options);
}

/** Undefined where the skill's folder says it all. */
export async function gatherRest(
  db: Transaction,
  { skill, versionId }: ChosenVersion,
): Promise<SkillRest | undefined> {
  const waiting = async (channel: "draft" | "staging"): Promise<WaitingVersion> => {
    const row = await requireVersion(db, skill, { channel });
    const outdated = isOutdated(await readHistory(db, skill), row) || undefined;
    return { document: inOrder({ ...storedDefinition(row), version: row.version }), outdated };
  };
  const { name, draftId, stagingId, stableId } = skill;
  const staging = stagingId && stagingId !== stableId ? await waiting("staging") : undefined;
  const draft =
    draftId && draftId !== versionId && draftId !== stagingId ? await waiting("draft") : undefined;
  const redirect = redirectOf(skill);
  return (redirect ?? staging ?? draft) && { name, redirect, staging, draft };
}
