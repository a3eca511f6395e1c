import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { pageSchema } from "@/lib/platform/paging";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { skillKey } from "@/lib/skills/find-skill";
import { readCases, storedCaseSchema } from "./case-store";

export const caseListSchema = z.object({ items: z.array(storedCaseSchema), total: z.int() });

export const listCases = verb({
  access: "calls:read",
  scope: "sifted",
  input: z.object({
    skill: nameSchema.optional().describe("Those that should call it, or must not."),
    label: z.enum(["model", "person"]).optional().describe("`model`: those that wait to be confirmed."),
    page: pageSchema,
    limit: z.coerce.number().int().min(1).max(500).default(50),
  }),
  run: async (platform: Platform, _actor, { skill, label, page, limit }) => {
    const where = { skillKey: skill && skillKey(skill), isModelLabelled: label && label === "model" };
    return {
      items: await readCases(platform, { where, skip: (page - 1) * limit, take: limit }),
      total: await platform.db.evaluationCase.count({ where }),
    };
  },
});
