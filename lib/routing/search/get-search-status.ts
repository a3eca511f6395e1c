import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { modelStatusSchema } from "@/lib/routing/embedding/embedder";
import { DEFAULT_MODEL } from "@/lib/routing/embedding/model-setting";
import type { RoutingServices } from "@/lib/routing/services";

export const searchStatusSchema = modelStatusSchema.extend({
  mode: z.enum(["hybrid", "lexical"]),
  pending: z.int().describe("Above 0 while the model loads or skills wait to be embedded."),
  default_model: z.string(),
  set_by_environment: z.boolean(),
});

export type SearchStatus = z.output<typeof searchStatusSchema>;

export function searchStatus({ search, config }: RoutingServices): SearchStatus {
  return {
    ...search.status(),
    default_model: DEFAULT_MODEL,
    set_by_environment: config.embedding.model !== undefined,
  };
}

export const getSearchStatus = verb({
  access: "library:read",
  scope: "open",
  input: z.object({}),
  run: searchStatus,
});
