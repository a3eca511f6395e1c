import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";

export type AuditFacets = { kinds: string[]; actors: string[] };

/** The kinds of subject and the actors that the log holds, to filter by. */
export const listAuditFacets = verb({
  access: "audit:read",
  scope: "open",
  input: z.object({}),
  run: async ({ db }: Platform): Promise<AuditFacets> => {
    const groups = await db.auditEvent.groupBy({ by: ["action", "actorName"] });
    return {
      kinds: [...new Set(groups.map(({ action }) => action.slice(0, action.indexOf("."))))].sort(),
      actors: [...new Set(groups.map(({ actorName }) => actorName))].sort(),
    };
  },
});
