import { hash } from "node:crypto";
import type { Change } from "@/lib/access/commit-change";
import type { Outcome } from "@/lib/authoring/folder/outcome";
import type { Prisma, Transaction } from "@/lib/platform/database/db";
import type { SkillDefinition } from "@/lib/skills/document";
import type { VersionRow } from "@/lib/skills/find-skill";

export type UpdateRow = Prisma.SharedUpdateGetPayload<object>;

/** After these the skill is owed nothing. `superseded` is for one that a person has put on other files. */
export const SETTLED: Outcome[] = ["published", "superseded"];

export function pinsOf({ shared_files = {} }: SkillDefinition): string {
  return hash("sha256", JSON.stringify(shared_files), "base64url");
}

export function isOwed(update: UpdateRow | undefined, stable: SkillDefinition): boolean {
  return update?.pins === pinsOf(stable) && !SETTLED.includes(update.outcome as Outcome);
}

/** Putting shared files back also returns to an earlier version, which is no rollback. */
export async function isRolledBack(
  db: Transaction,
  stable: VersionRow,
  update?: UpdateRow,
): Promise<boolean> {
  if (update?.publishedAt && update.publishedAt.getTime() === stable.publishedAt?.getTime()) return false;
  const later = { skillId: stable.skillId, id: { gt: stable.id }, publishedAt: { not: null } };
  return (await db.skillVersion.count({ where: later })) > 0;
}

/** Notes that files, and not a person, have just made this the stable version. */
export async function noteFollowed({ tx, at }: Change, stable: SkillDefinition): Promise<void> {
  const skill = stable.name;
  const data = { pins: pinsOf(stable), outcome: "published", messages: [], publishedAt: at };
  await tx.sharedUpdate.upsert({ where: { skill }, create: { skill, ...data }, update: data });
}
