import { z } from "zod";
import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, route, verbRoute } from "@/lib/api/route";
import type { Fields } from "@/lib/platform/guard-fields";
import { explanationSchema } from "@/lib/routing/search/explain";
import { getSearchStatus, searchStatusSchema } from "@/lib/routing/search/get-search-status";
import { DEFAULT_RESULTS, querySchema, searchSkills } from "@/lib/routing/search/search-skills";
import { setEmbeddingModel } from "@/lib/routing/search/set-embedding-model";

const resultSchema = z.object({
  name: z.string(),
  description: z.string(),
  score: z.number(),
  explanation: explanationSchema.optional(),
});

const guardedModel = ({ model }: Fields): Fields => ({ model });

export const searchRoutes: Route[] = [
  route({
    method: "post",
    path: "/search",
    summary: "Find the skills that fit a request",
    access: "agent",
    body: z.object({
      query: querySchema,
      limit: z.int().min(1).default(DEFAULT_RESULTS).describe("At most 100 are returned."),
      tags: z.array(z.string().max(64)).max(50).optional().describe("A skill needs one of them."),
      explain: z.boolean().default(false),
    }),
    returns: z.object({ results: z.array(resultSchema), confident: z.boolean() }),
    run: async ({ services, sender, body }) => {
      const { matches, confident } = await searchSkills(services, sender, { ...body, origin: "search" });
      const results = matches.map(({ skill, score, explain }) => ({
        name: skill.name,
        description: skill.stable.definition.description,
        score: Number(score.toFixed(4)),
        explanation: body.explain ? explain() : undefined,
      }));
      return { results, confident };
    },
  }),
  guardedRoute(
    verbRoute({
      method: "get",
      path: "/search/status",
      summary: "Say which embedding model search uses, or why it has none",
      verb: getSearchStatus,
      returns: searchStatusSchema,
    }),
    guardedModel,
  ),
  guardedRoute(
    verbRoute({
      method: "put",
      path: "/search/model",
      summary: "Choose the embedding model",
      verb: setEmbeddingModel,
      returns: searchStatusSchema,
    }),
    guardedModel,
  ),
];
