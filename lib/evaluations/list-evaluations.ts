import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { pageSchema } from "@/lib/platform/paging";
import { nameSchema } from "@/lib/platform/text";
import { ownAgents, ownSkills } from "@/lib/routing/reach";
import type { RoutingServices } from "@/lib/routing/services";
import { EVALUATION_ROW, type EvaluationRow, evaluationHeadSchema, headOf } from "./evaluation-row";
import { type Tally, tallySchema } from "./tally";

export const listedEvaluationSchema = evaluationHeadSchema.extend({
  result: tallySchema.nullable().describe("Null while it runs."),
});

export type ListedEvaluation = z.output<typeof listedEvaluationSchema>;

export const evaluationListSchema = z.object({ items: z.array(listedEvaluationSchema), total: z.int() });

export function listed(row: EvaluationRow): ListedEvaluation {
  return { ...headOf(row), result: row.tally ? (JSON.parse(row.tally) as Tally) : null };
}

export const listEvaluations = verb({
  access: "calls:read",
  scope: "sifted",
  input: z.object({
    skill: nameSchema.optional(),
    team: teamFilter,
    page: pageSchema,
    limit: z.coerce.number().int().min(1).max(200).default(25),
  }),
  run: async (services: RoutingServices, actor, { skill, team, page, limit }) => {
    const { db } = services;
    const [skills, agents] = [ownSkills(services, actor, team), ownAgents(services, actor, team)];
    const own = skills && { OR: [{ skills: { hasSome: skills } }, { agent: { name: { in: agents } } }] };
    // A proposal shows its own. One with no case only marks that a rollout had none.
    const where = {
      ...own,
      improvementId: null,
      caseCount: { gt: 0 },
      ...(skill && { skills: { has: skill } }),
    };
    const rows = await db.evaluation.findMany({
      ...EVALUATION_ROW,
      where,
      orderBy: { id: "desc" },
      skip: (page - 1) * limit,
      take: limit,
    });
    return { items: rows.map(listed), total: await db.evaluation.count({ where }) };
  },
});
