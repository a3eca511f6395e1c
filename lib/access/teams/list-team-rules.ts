import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";

export type TeamRule = { name: string; requires_review: boolean };

/** What every page needs to know of the teams, without their members and counts. */
export const listTeamRules = verb({
  access: "library:read",
  scope: "open",
  input: z.object({}),
  run: async ({ db }: Platform): Promise<TeamRule[]> => {
    const rows = await db.team.findMany({
      select: { name: true, requiresReview: true },
      orderBy: { name: "asc" },
    });
    return rows.map(({ name, requiresReview }) => ({ name, requires_review: requiresReview }));
  },
});
