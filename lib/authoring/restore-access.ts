import { z } from "zod";
import type { Change } from "@/lib/access/commit-change";
import { demand } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import { changeAccess } from "@/lib/skills/change-access";
import { requireSkill, requireVersion } from "@/lib/skills/find-skill";
import { accessSince } from "@/lib/skills/grants/access-since";
import { guardEdit } from "./guard-edit";

export const restoreAccessFields = {
  restore_access: z
    .boolean()
    .optional()
    .describe("With a rollback: also set access as the old version had it."),
  if_match: z.string().optional().describe("The skill's ETag as it was read. A later change gets 412."),
};

type Request = { name: string; version: string; restore_access?: boolean; if_match?: string };

/** The part of a rollback that concerns access. It comes before the move, while `version` is still the old one. */
export async function restoreAccessIfAsked(
  change: Change,
  { name, version, restore_access, if_match }: Request,
): Promise<void> {
  const { tx, actor } = change;
  const skill = await requireSkill(tx, name);
  guardEdit(skill, { name: skill.name, if_match });
  if (!restore_access) return;
  demand(actor, "skills:grant");
  const row = await requireVersion(tx, skill, { version });
  if (!row.publishedAt) throw new Refusal(422, "version.never_stable", { version });
  const { changed, earlier } = await accessSince(tx, skill, row);
  if (changed) await changeAccess(change, skill, earlier);
}
