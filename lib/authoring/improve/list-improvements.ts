import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { pageSchema } from "@/lib/platform/paging";
import { nameSchema } from "@/lib/platform/text";
import { ownSkills } from "@/lib/routing/reach";
import type { RoutingServices } from "@/lib/routing/services";
import { improvementHead, improvementHeadSchema, WITH_AGENT } from "./get-improvement";
import type { State } from "./state";

export const improvementListSchema = z.object({
  items: z.array(improvementHeadSchema),
  total: z.int(),
  running: z.int(),
});

export const listImprovements = verb({
  access: "calls:read",
  scope: "sifted",
  input: z.object({
    skill: nameSchema.optional(),
    page: pageSchema,
    limit: z.coerce.number().int().min(1).max(200).default(25),
  }),
  run: async (services: RoutingServices, actor, { skill, page, limit }) => {
    const { db, vault } = services;
    const where = { skill: { equals: skill, in: ownSkills(services, actor) } };
    const rows = await db.improvement.findMany({
      where,
      include: WITH_AGENT,
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      skip: (page - 1) * limit,
      take: limit,
    });
    return {
      items: rows.map((row) => improvementHead(row, vault.open<State>(row.sealedState))),
      total: await db.improvement.count({ where }),
      running: await db.improvement.count({ where: { ...where, status: "running" } }),
    };
  },
});
