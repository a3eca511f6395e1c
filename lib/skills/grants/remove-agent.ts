import { z } from "zod";
import { requireAgent, settingsOf } from "@/lib/access/agents/agent";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { nextRevision } from "@/lib/platform/change-feed";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { writeGrants } from "./write-grants";

/** Its grants go in the same transaction, so that a later agent of that name inherits nothing. */
export const removeAgent = verb({
  access: "agents:manage",
  scope: { agent: "name" },
  input: z.object({ name: nameSchema }),
  run: (platform: Platform, actor, { name }): Promise<{ name: string; revoked: string[] }> =>
    commitChange(platform, actor, "skills", async (change) => {
      const { tx, audit } = change;
      await nextRevision(tx, "access");
      const agent = await requireAgent(tx, name);
      if (agent.isSample) {
        throw new Refusal(409, "agent.is_sample", { name });
      }
      const skills = await tx.skill.findMany({
        where: { allowedAgents: { has: name } },
        select: { name: true, allowedAgents: true },
        orderBy: { key: "asc" },
      });
      const changes = skills.map(({ name: skill, allowedAgents: before }) => ({
        skill,
        before,
        after: before.filter((other) => other !== name),
      }));
      await writeGrants(change, changes);
      await tx.agent.delete({ where: { id: agent.id } });
      audit({ action: "agent.removed", subject: name, before: settingsOf(agent) });
      return { name, revoked: changes.map(({ skill }) => skill) };
    }),
});
