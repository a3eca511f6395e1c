import type { Actor } from "@/lib/access/actor";
import type { Change } from "@/lib/access/commit-change";
import type { Transaction } from "@/lib/platform/database/db";
import { type Message, say } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import type { SkillRow, VersionRow } from "@/lib/skills/find-skill";
import { closeRequest } from "./request";

type Publishing = { skill: SkillRow; target: VersionRow; isRollback?: boolean };

/** Those of these teams that have a second person approve each publish. */
export async function reviewingTeams(db: Transaction, teams: string[]): Promise<Set<string>> {
  const where = { name: { in: [...new Set(teams)] }, requiresReview: true };
  return new Set((await db.team.findMany({ where, select: { name: true } })).map(({ name }) => name));
}

export async function requiresReview(db: Transaction, team: string): Promise<boolean> {
  return (await reviewingTeams(db, [team])).has(team);
}

/** A redirect replaces what a skill does, and is no version that could be reviewed. */
export async function whyNoRedirect(
  db: Transaction,
  actor: Actor,
  { team }: SkillRow,
): Promise<Message | undefined> {
  return actor.role !== "admin" && (await requiresReview(db, team))
    ? say("review.no_redirect", { team })
    : undefined;
}

/**
 * Refuses to make a version stable without the review that its team asks for. Going back needs none, since it must
 * work at once. Nor does the skills directory, which only those who run the server can write.
 */
export async function demandReview(change: Change, publishings: Publishing[]): Promise<void> {
  if (publishings.length === 0) return;
  const { tx, actor, at } = change;
  const { approves } = actor;
  if (approves && publishings.some(({ skill }) => skill.id === approves.skillId))
    await closeRequest(change, approves.requestId, "approved", approves.note);
  const fresh = publishings.filter(
    ({ skill, target, isRollback }) =>
      !isRollback && !target.publishedAt && actor.kind !== "system" && approves?.skillId !== skill.id,
  );
  const teams = fresh.map(({ skill }) => skill.team);
  const reviewing = fresh.length > 0 ? await reviewingTeams(tx, teams) : undefined;
  const held = fresh.find(({ skill }) => reviewing?.has(skill.team))?.skill;
  if (held) throw new Refusal(409, "review.needed", { name: held.name, team: held.team });

  const published = JSON.stringify(
    publishings.flatMap(({ skill, target }) =>
      [target.version, ...target.builtOn].map((version) => ({ id: skill.id, version })),
    ),
  );
  await tx.$executeRaw`
    UPDATE skill_requests SET state = 'overtaken', decided_by = ${actor.name}, decided_at = ${at}
    FROM json_to_recordset(${published}::json) AS published(id uuid, version text)
    WHERE state = 'open' AND skill_id = published.id AND skill_requests.version = published.version`;
}
