import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { pageSchema } from "@/lib/platform/paging";
import { MASK } from "@/lib/platform/scrub";
import { nameSchema, plainText } from "@/lib/platform/text";
import { ownAgents } from "@/lib/routing/reach";
import type { RoutingServices } from "@/lib/routing/services";
import { holdsText } from "./words";

export const lessonSchema = z.object({
  id: z.string(),
  skill: z.string(),
  agent: z.string(),
  request: z.string(),
  times: z.int(),
  last_at: z.string(),
});

export type Lesson = z.output<typeof lessonSchema>;

/** Users' own words, so it takes the right to read calls, and a place in their agent's team. */
export const listLessons = verb({
  access: "calls:read",
  scope: "sifted",
  input: z.object({
    skill: nameSchema.optional(),
    agent: nameSchema.optional(),
    q: plainText(200).optional(),
    limit: z.coerce.number().int().min(1).max(500).default(50),
    page: pageSchema,
  }),
  run: async (services: RoutingServices, actor, { skill, agent, q, limit, page }) => {
    const { db, vault } = services;
    const where = { state: "active", skill, agent: { equals: agent, in: ownAgents(services, actor) } };
    const skip = (page - 1) * limit;
    // The database cannot read the words, so a filter on them opens every lesson.
    const rows = await db.lesson.findMany({
      where,
      orderBy: [{ at: "desc" }, { id: "desc" }],
      ...(!q && { skip, take: limit }),
    });
    const lessons = rows.map(
      ({ id, skill, agent, sealedRequest, times, at }): Lesson => ({
        id,
        skill,
        agent,
        request: vault.open<string>(sealedRequest ?? "") ?? MASK,
        times,
        last_at: at.toISOString(),
      }),
    );
    if (!q) return { items: lessons, total: await db.lesson.count({ where }) };
    const matching = lessons.filter(({ request }) => holdsText(request, q));
    return { items: matching.slice(skip, skip + limit), total: matching.length };
  },
});
