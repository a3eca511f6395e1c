import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { ownAgents } from "@/lib/routing/reach";
import type { RoutingServices } from "@/lib/routing/services";

/** The words go, and their hash stays, so that the same misroute is not learned again. */
export const removeLessons = verb({
  access: "skills:edit",
  scope: "sifted",
  input: z.object({ ids: z.array(z.guid()).min(1).max(500) }),
  run: (platform: RoutingServices, actor, { ids }) =>
    commitChange(platform, actor, "lessons", async ({ tx, revision, audit }) => {
      const where = { id: { in: ids }, agent: { in: ownAgents(platform, actor) }, state: { not: "removed" } };
      const skills = await tx.lesson.groupBy({ by: ["skill"], where, _count: true });
      for (const { skill, _count } of skills)
        audit({ action: "skill.lessons_removed", subject: skill, before: { lessons: _count } });
      const { count } = await tx.lesson.updateMany({
        where,
        data: { state: "removed", sealedRequest: null, revision },
      });
      return { removed: count };
    }),
});
