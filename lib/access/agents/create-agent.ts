import { commitChange } from "@/lib/access/commit-change";
import { newCredential } from "@/lib/access/credentials";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { agentColumns, agentFieldsSchema } from "./agent-fields";

export const createAgent = verb({
  access: "agents:manage",
  input: agentFieldsSchema.extend({ name: nameSchema }),
  run: (platform: Platform, actor, { name, ...fields }) =>
    commitChange(platform, actor, "access", async ({ tx, at, audit }) => {
      if (await tx.agent.findUnique({ where: { name } })) {
        const message = `An agent named "${name}" exists. Pick another name, or rotate that agent's key.`;
        throw new Refusal(409, message, { errors: [{ path: "name", message }] });
      }
      const { secret, hash, hint } = newCredential("agent");
      await tx.agent.create({
        data: {
          name,
          ...agentColumns(fields),
          isSample: actor.isSample,
          createdAt: at,
          keys: { create: { hash, hint, createdAt: at } },
        },
      });
      audit({ action: "agent.created", subject: name, after: fields });
      return { name, key: secret };
    }),
});
