import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { newCredential } from "@/lib/access/credentials";
import { verb } from "@/lib/access/verb";
import { rule } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { type AgentKey, agentOf, requireAgent } from "./agent";

const OVERLAP = rule("key.bad_overlap");

export const rotateKey = verb({
  access: "agents:manage",
  scope: { agent: "name" },
  input: z.strictObject({
    name: nameSchema,
    overlap_minutes: z
      .int(OVERLAP)
      .min(0, OVERLAP)
      .max(43_200, OVERLAP)
      .default(60)
      .describe("How long the older keys go on working."),
  }),
  run: (
    platform: Platform,
    actor,
    { name, overlap_minutes },
  ): Promise<{ name: string; key: string; keys: AgentKey[] }> =>
    commitChange(platform, actor, "access", async ({ tx, at, audit }) => {
      const agent = await requireAgent(tx, name);
      const agentId = agent.id;
      const expiresAt = new Date(at.getTime() + overlap_minutes * 60_000);
      // A key that an earlier rotation ends sooner gets no extra time.
      await tx.agentKey.updateMany({
        where: { agentId, OR: [{ expiresAt: null }, { expiresAt: { gt: expiresAt } }] },
        data: { expiresAt },
      });
      await tx.agentKey.deleteMany({ where: { agentId, expiresAt: { lte: at } } });
      const { secret, hash, hint } = newCredential("agent");
      await tx.agentKey.create({ data: { agentId, hash, hint, createdAt: at } });
      const { keys } = agentOf(await requireAgent(tx, name), at);
      audit({ action: "agent.key_rotated", subject: name, before: agentOf(agent, at).keys, after: keys });
      return { name, key: secret, keys };
    }),
});
