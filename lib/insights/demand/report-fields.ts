import { z } from "zod";
import { nameSchema } from "@/lib/platform/text";
import { evidenceSchema } from "./asked";

/** What the lists of overlap and of unmet demand both take. */
export const reportFilters = {
  agent: nameSchema.optional(),
  limit: z.coerce.number().int().min(1).max(500).default(25),
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
};

/** What they both return beside their items. */
export const reportFields = {
  total: z.int(),
  page: z.int(),
  limit: z.int(),
  evidence: evidenceSchema,
  updating: z.boolean().describe("New searches or a change to the library are still being read. Ask again."),
};

export function pageOf<Item>(items: Item[], { page, limit }: { page: number; limit: number }): Item[] {
  return items.slice((page - 1) * limit, page * limit);
}
