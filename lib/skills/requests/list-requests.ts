import { z } from "zod";
import { can } from "@/lib/access/permissions";
import { ownTeams } from "@/lib/access/teams/membership";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import type { Prisma } from "@/lib/platform/database/db";
import { rule } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { skillKey } from "@/lib/skills/find-skill";
import {
  peopleBehind,
  REQUEST_KINDS,
  requestIdSchema,
  requestOf,
  type SkillRequest,
  viewRequest,
  withOwners,
} from "./request";

type RequestPage = { items: SkillRequest[]; waiting: number; next_cursor: string | null };

function concerning(
  team: Prisma.SkillWhereInput["team"] & Prisma.AgentWhereInput["team"],
): Prisma.SkillRequestWhereInput {
  return team ? { OR: [{ skill: { team } }, { agent: { team } }] } : {};
}

/** Those that the actor's teams made or have to answer. `waiting` counts the open ones that are theirs to answer. */
export const listRequests = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({
    state: z.enum(["open", "closed"]).default("open"),
    kind: z.enum(REQUEST_KINDS).optional(),
    skill: nameSchema.optional(),
    team: teamFilter,
    limit: z.coerce.number().int().min(1).max(200).default(50),
    cursor: z.guid(rule("input.bad_page_cursor")).optional(),
  }),
  run: async ({ db }: Platform, actor, { state, kind, skill, team, limit, cursor }): Promise<RequestPage> => {
    const rows = await db.skillRequest.findMany({
      where: {
        AND: [concerning(ownTeams(actor)), concerning(team)],
        state: state === "open" ? state : { not: "open" },
        kind,
        skill: skill ? { key: skillKey(skill) } : undefined,
        id: { lt: cursor },
      },
      include: withOwners,
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    const people = await peopleBehind(db, actor);
    const items = rows.slice(0, limit).map((row) => requestOf(row, actor, people));
    const where = { state: "open", skill: { team: ownTeams(actor) }, NOT: { askers: { has: actor.name } } };
    const waiting = can(actor.role, "skills:publish") ? await db.skillRequest.count({ where }) : 0;
    return { items, waiting, next_cursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
  },
});

export const getRequest = verb({
  access: "library:read",
  scope: { request: "id" },
  input: z.object({ id: requestIdSchema }),
  run: ({ db }: Platform, actor, { id }): Promise<SkillRequest> => viewRequest(db, actor, id),
});
