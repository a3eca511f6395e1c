import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { pageSchema } from "@/lib/platform/paging";
import { nameSchema } from "@/lib/platform/text";
import type { RoutingServices } from "@/lib/routing/services";
import { skillKey } from "@/lib/skills/find-skill";
import { ownCases } from "./case-owners";
import { readCases, storedCaseSchema } from "./case-store";

export const caseListSchema = z.object({ items: z.array(storedCaseSchema), total: z.int() });

export const listCases = verb({
  access: "calls:read",
  scope: "sifted",
  input: z.object({
    skill: nameSchema.optional().describe("Those that should call it, or must not."),
    label: z.enum(["model", "person"]).optional().describe("`model`: those that wait to be confirmed."),
    team: teamFilter,
    page: pageSchema,
    limit: z.coerce.number().int().min(1).max(500).default(50),
  }),
  run: async (platform: RoutingServices, actor, { skill, label, team, page, limit }) => {
    const where = {
      ...ownCases(platform, actor, team),
      skillKey: skill && skillKey(skill),
      isModelLabelled: label && label === "model",
    };
    return {
      items: await readCases(platform, { where, skip: (page - 1) * limit, take: limit }),
      total: await platform.db.evaluationCase.count({ where }),
    };
  },
});
