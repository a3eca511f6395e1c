import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { pageSchema } from "@/lib/platform/paging";
import { nameSchema } from "@/lib/platform/text";
import { evidenceSchema } from "./asked";

/** What the lists of overlap and of unmet demand both take. */
export const reportFilters = {
  agent: nameSchema.optional(),
  team: teamFilter,
  limit: z.coerce.number().int().min(1).max(500).default(25),
  page: pageSchema,
};

/** What they both return beside their items. */
export const reportFields = {
  total: z.int(),
  page: z.int(),
  limit: z.int(),
  evidence: evidenceSchema,
  updating: z.boolean().describe("New searches or a change to the library are still being read. Ask again."),
};
