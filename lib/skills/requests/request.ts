import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import type { Change } from "@/lib/access/commit-change";
import { can } from "@/lib/access/permissions";
import { isMember } from "@/lib/access/teams/membership";
import type { Prisma, Transaction } from "@/lib/platform/database/db";
import { rule } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";

export const REQUEST_KINDS = ["grant", "publish"] as const;

export const requestIdSchema = z.guid(rule("request.bad_id"));
export const noteSchema = plainText(1_000).default("");

export const requestSchema = z.object({
  id: z.string(),
  kind: z.enum(REQUEST_KINDS),
  skill: z.string(),
  team: z.string().describe("The skill's team, which answers."),
  agent: z.string().nullable(),
  agent_team: z.string().nullable(),
  version: z.string().nullable(),
  note: z.string(),
  state: z
    .enum(["open", "approved", "declined", "withdrawn", "overtaken"])
    .describe("`overtaken`: it was granted or published some other way."),
  requested_by: z.string(),
  requested_at: z.string(),
  decided_by: z.string().nullable(),
  decided_at: z.string().nullable(),
  answer: z.string(),
  can_decide: z.boolean().describe("Whether you can approve or decline it."),
});

export type SkillRequest = z.output<typeof requestSchema>;

const owner = { select: { name: true, team: true } } as const;

export const withOwners = { skill: owner, agent: owner } as const;

export type RequestRow = Prisma.SkillRequestGetPayload<{ include: typeof withOwners }>;

/** Who stands behind an actor. Whoever made a token has seen it, and so is no second person to it. */
export async function peopleBehind(db: Transaction, actor: Pick<Actor, "kind" | "name">): Promise<string[]> {
  const token = actor.kind === "token" && (await db.apiToken.findUnique({ where: { name: actor.name } }));
  return token ? [actor.name, token.createdBy] : [actor.name];
}

/** Two tokens that one admin made are held by two parties. A token and its maker are not. */
export function isSecondPerson({ askers }: Pick<RequestRow, "askers">, [name, maker]: string[]): boolean {
  return !askers.includes(name as string) && askers[0] !== maker;
}

export function requestOf(row: RequestRow, actor: Actor, people: string[]): SkillRequest {
  const isOwner = can(actor.role, "skills:publish") && isMember(actor, row.skill.team);
  return {
    id: row.id,
    kind: row.kind as SkillRequest["kind"],
    skill: row.skill.name,
    team: row.skill.team,
    agent: row.agent?.name ?? null,
    agent_team: row.agent?.team ?? null,
    version: row.version,
    note: row.note,
    state: row.state as SkillRequest["state"],
    requested_by: row.requestedBy,
    requested_at: row.requestedAt.toISOString(),
    decided_by: row.decidedBy,
    decided_at: row.decidedAt?.toISOString() ?? null,
    answer: row.answer,
    can_decide: row.state === "open" && isOwner && (row.kind === "grant" || isSecondPerson(row, people)),
  };
}

export async function viewRequest(db: Transaction, actor: Actor, id: string): Promise<SkillRequest> {
  return requestOf(await requireRequest(db, id), actor, await peopleBehind(db, actor));
}

export async function requireRequest(db: Transaction, id: string): Promise<RequestRow> {
  const row = await db.skillRequest.findUnique({ where: { id }, include: withOwners });
  if (!row) throw new Refusal(404, "request.not_found");
  return row;
}

export function demandOpen({ state }: RequestRow): void {
  if (state !== "open") throw new Refusal(409, "request.closed", { state });
}

/** Ends a request that is still open. `change` is one to the topic "skills", so two answers cannot overlap. */
export async function closeRequest(
  { tx, actor, at, audit }: Change,
  id: string,
  state: "approved" | "declined" | "withdrawn",
  answer = "",
): Promise<void> {
  const row = await requireRequest(tx, id);
  demandOpen(row);
  await tx.skillRequest.update({
    where: { id },
    data: { state, answer, decidedBy: actor.name, decidedAt: at },
  });
  const { kind, agent, version, requestedBy } = row;
  audit({
    action: `request.${state}`,
    subject: row.skill.name,
    after: { kind, agent: agent?.name, version: version ?? undefined, requested_by: requestedBy, answer },
  });
}

/** Ends the requests for grants that this change has given some other way. */
export async function closeGranted({ tx, actor, at, revision }: Change): Promise<void> {
  await tx.$executeRaw`
    UPDATE skill_requests SET state = 'overtaken', decided_by = ${actor.name}, decided_at = ${at}
    FROM skills, agents
    WHERE skill_requests.state = 'open' AND skills.id = skill_id AND agents.id = agent_id
      AND skills.revision = ${revision} AND skills.allowed_agents && ARRAY[agents.name, '*']`;
}
