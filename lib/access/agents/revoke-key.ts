import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { rule } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { type AgentKey, keyOf, requireAgent } from "./agent";

export const revokeKey = verb({
  access: "agents:manage",
  scope: { agent: "name" },
  input: z.object({ name: nameSchema, id: z.uuid(rule("key.bad_id")) }),
  run: (platform: Platform, actor, { name, id }): Promise<AgentKey> =>
    commitChange(platform, actor, "access", async ({ tx, audit }) => {
      const key = (await requireAgent(tx, name)).keys.find((held) => held.id === id);
      if (!key) throw new Refusal(404, "key.not_found", { name });
      await tx.agentKey.delete({ where: { id } });
      audit({ action: "agent.key_revoked", subject: name, before: keyOf(key) });
      return keyOf(key);
    }),
});
