import { xor } from "es-toolkit";
import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import type { AccessLists } from "@/lib/skills/change-access";
import { versionSchema } from "@/lib/skills/document";
import {
  etagOf,
  requireSkill,
  requireVersion,
  type SkillRow,
  type VersionRow,
} from "@/lib/skills/find-skill";

const listsSchema = z.object({ allowed_agents: z.array(z.string()), allowed_roles: z.array(z.string()) });

export const accessSinceSchema = z.object({
  changed: z.boolean(),
  earlier: listsSchema.describe(
    "What `restore_access` would set. As `current` for a version that was never replaced.",
  ),
  current: listsSchema,
  removed_agents: z
    .array(z.string())
    .describe("They had access, and have been removed. They are not in `earlier`."),
  etag: z.string().describe("The skill's, to send as `if_match`."),
});

export type AccessSince = z.output<typeof accessSinceSchema>;

const ACCESS_CHANGED = "skill.access_changed";

/** When it was last replaced as stable. If its successor was saved with a change of access, then that save. */
async function endOfTime(db: Transaction, skill: SkillRow, row: VersionRow): Promise<Date | undefined> {
  if (!row.publishedAt || skill.stableId === row.id) return undefined;
  // Each side of the entry is a whole document, which starts with its version.
  const [move] = await db.$queryRaw<{ at: Date; successor: string }[]>`
    SELECT at, split_part(left(after, 300), '"', 4) AS successor FROM audit_events
    WHERE subject = ${skill.name} AND action IN ('skill.published', 'skill.rolled_back')
      AND split_part(left(before, 300), '"', 4) = ${row.version}
    ORDER BY at DESC, id DESC LIMIT 1`;
  if (!move) return undefined;
  const { createdAt } = await requireVersion(db, skill, { version: move.successor });
  const withSave = {
    subject: skill.name,
    action: ACCESS_CHANGED,
    at: { equals: createdAt, gt: row.publishedAt },
  };
  return (await db.auditEvent.count({ where: withSave })) > 0 ? createdAt : move.at;
}

/** Versions hold no access lists. Every path that changes them writes the audit log, so it is read from there. */
export async function accessSince(db: Transaction, skill: SkillRow, row: VersionRow): Promise<AccessSince> {
  const current = { allowed_agents: skill.allowedAgents, allowed_roles: skill.allowedRoles };
  const etag = etagOf(skill);
  const since = await endOfTime(db, skill, row);
  if (!since) return { changed: false, earlier: current, current, removed_agents: [], etag };

  const changes = await db.auditEvent.findMany({
    where: { subject: skill.name, action: ACCESS_CHANGED, at: { gte: since } },
    select: { before: true },
    orderBy: [{ at: "desc" }, { id: "desc" }],
  });
  const earlier = { ...current };
  for (const { before } of changes) Object.assign(earlier, JSON.parse(before ?? "{}") as AccessLists);

  // A later agent of the same name is another agent, and inherits nothing.
  const lost = earlier.allowed_agents.filter((name) => !current.allowed_agents.includes(name));
  const removals = await db.auditEvent.findMany({
    where: { subject: { in: lost }, action: "agent.removed", at: { gte: since } },
    select: { subject: true },
  });
  const removed_agents = lost.filter((name) => removals.some(({ subject }) => subject === name));
  earlier.allowed_agents = earlier.allowed_agents.filter((name) => !removed_agents.includes(name));
  const differing = [
    ...xor(earlier.allowed_agents, current.allowed_agents),
    ...xor(earlier.allowed_roles, current.allowed_roles),
  ];
  return { changed: differing.length > 0, earlier, current, removed_agents, etag };
}

export const getAccessSince = verb({
  access: "library:read",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema, version: versionSchema }),
  run: async ({ db }: Platform, _actor, { name, version }) => {
    const skill = await requireSkill(db, name);
    return accessSince(db, skill, await requireVersion(db, skill, { version }));
  },
});
