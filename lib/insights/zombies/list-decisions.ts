import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { readableTeams } from "@/lib/insights/readable";
import type { Prisma } from "@/lib/platform/database/db";
import { containing } from "@/lib/platform/database/like";
import { plainText } from "@/lib/platform/text";
import type { RoutingServices } from "@/lib/routing/services";
import { ACTIONS, decisionOf, decisionSchema, withSkillName } from "./decision";

export const decisionPageSchema = z.object({
  items: z.array(decisionSchema),
  next_cursor: z.string().nullable(),
});

/** Newest first. Notes and moved triggers are a team's own, so only decisions on the actor's skills are listed. */
export const listDecisions = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({
    action: z.enum(ACTIONS).optional(),
    status: z.enum(["standing", "undone"]).optional(),
    q: plainText(200).optional().describe("Text in the name of the skill, or of its target."),
    team: teamFilter,
    limit: z.coerce.number().int().min(1).max(1_000).default(50),
    cursor: z.uuid().optional(),
  }),
  run: async (services: RoutingServices, actor, { action, status, q, team, limit, cursor }) => {
    const named = containing(q);
    const teams = readableTeams(services, actor, team);
    const where: Prisma.ZombieDecisionWhereInput = {
      action,
      skill: teams && { team: { in: teams } },
      id: cursor && { lt: cursor },
      undoneAt: status && (status === "standing" ? null : { not: null }),
      OR: q ? [{ skill: { name: named } }, { targetName: named }] : undefined,
    };
    const rows = await services.db.zombieDecision.findMany({
      where,
      include: withSkillName,
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    const items = rows.slice(0, limit).map(decisionOf);
    return { items, next_cursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
  },
});
