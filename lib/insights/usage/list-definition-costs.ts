import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { readPage } from "./read-page";
import { costSchema, type Summed, usageListSchema, WITHIN, withCost } from "./usage-figures";

const itemSchema = z.object({
  name: z.string(),
  requests: z.int().describe("Requests to a model that offered it."),
  called: z.int().describe("Those that the model answered with a call of it."),
  input_tokens: z.int().describe("By Skillyard's own count, in o200k_base."),
  ...costSchema.shape,
});

export const definitionCostsSchema = z.object({ items: z.array(itemSchema), total: z.int() });

export type DefinitionCost = z.output<typeof itemSchema>;

const SUMS = `
  SELECT skill AS name, sum(requests) AS requests, sum(called) AS called, sum(input_tokens) AS input_tokens,
    sum(cost) AS cost, sum(unpriced_requests) AS unpriced_requests
  FROM definition_usage WHERE ${WITHIN} GROUP BY 1`;

export const listDefinitionCosts = verb({
  access: "library:read",
  scope: "open",
  input: usageListSchema,
  run: async (platform: Platform, _actor, input): Promise<z.output<typeof definitionCostsSchema>> => {
    const { items, total } = await readPage<Summed<DefinitionCost>>(platform, SUMS, input);
    return { items: items.map(withCost), total };
  },
});
