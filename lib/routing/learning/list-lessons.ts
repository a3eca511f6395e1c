import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { containing } from "@/lib/platform/database/like";
import { pageSchema } from "@/lib/platform/paging";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema, plainText } from "@/lib/platform/text";

export const lessonSchema = z.object({
  id: z.string(),
  skill: z.string(),
  agent: z.string(),
  request: z.string(),
  times: z.int(),
  last_at: z.string(),
});

export type Lesson = z.output<typeof lessonSchema>;

/** Users' own words, so it takes the right to read calls. */
export const listLessons = verb({
  access: "calls:read",
  input: z.object({
    skill: nameSchema.optional(),
    agent: nameSchema.optional(),
    q: plainText(200).optional(),
    limit: z.coerce.number().int().min(1).max(500).default(50),
    page: pageSchema,
  }),
  run: async ({ db }: Platform, _actor, { skill, agent, q, limit, page }) => {
    const request = q ? containing(q) : undefined;
    const where = { state: "active", skill, agent, request };
    const rows = await db.lesson.findMany({
      where,
      orderBy: [{ at: "desc" }, { id: "desc" }],
      skip: (page - 1) * limit,
      take: limit,
    });
    return {
      items: rows.map(
        ({ id, skill, agent, request, times, at }): Lesson => ({
          id,
          skill,
          agent,
          request,
          times,
          last_at: at.toISOString(),
        }),
      ),
      total: await db.lesson.count({ where }),
    };
  },
});
