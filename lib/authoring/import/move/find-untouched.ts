import type { Change } from "@/lib/access/commit-change";
import { isFromFolder } from "@/lib/authoring/folder/standing";
import type { Standing } from "@/lib/authoring/import/standing";
import type { Transaction } from "@/lib/platform/database/db";
import { skillKey } from "@/lib/skills/find-skill";

/** With a digest, the skill is as the import of that version left it. With none, as the skills folder first brought it. */
export type Untouched = { digest?: string };

/** The skills that hold nobody's work, by id. Grants do not count, since an import keeps them. */
export async function findUntouched(db: Transaction, standings: Standing[]): Promise<Map<string, Untouched>> {
  const untouched = new Map<string, Untouched>();
  if (standings.length === 0) return untouched;
  const moves = await db.movedSkill.findMany({
    where: { skillId: { in: standings.map(({ skill }) => skill.id) } },
  });
  const events = await db.auditEvent.findMany({
    where: {
      subject: { in: standings.map(({ skill }) => skill.name) },
      action: { not: "skill.access_changed" },
      OR: [{ action: { startsWith: "skill." } }, { action: { startsWith: "rollout." } }],
    },
    select: { subject: true, at: true, actorKind: true },
  });
  for (const { skill, versions } of standings) {
    const own = events.filter(({ subject }) => subject === skill.name);
    const move = moves.find(({ skillId }) => skillId === skill.id);
    const isFirst = versions.length === 1 && versions.every(isFromFolder);
    if (isFirst && own.every(({ actorKind }) => actorKind === "system")) untouched.set(skill.id, {});
    else if (move && own.every(({ at }) => at <= move.movedAt))
      untouched.set(skill.id, { digest: move.digest });
  }
  return untouched;
}

/** Call it in each change that a move makes to a skill, so that the change is not taken for someone's work. */
export async function noteMoved(
  { tx, at }: Change,
  moved: { name: string; digest: string }[],
): Promise<void> {
  if (moved.length === 0) return;
  const rows = moved.map(({ name, digest }) => ({ key: skillKey(name), digest }));
  await tx.$executeRaw`
    INSERT INTO moved_skills (skill_id, digest, moved_at)
    SELECT skills.id, given.digest, ${at}
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS given(key text, digest text) JOIN skills USING (key)
    ON CONFLICT (skill_id) DO UPDATE SET digest = EXCLUDED.digest, moved_at = EXCLUDED.moved_at`;
}
