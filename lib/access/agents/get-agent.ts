import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { type Agent, agentOf, requireAgent, shownAgent } from "./agent";

export const getAgent = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({ name: nameSchema }),
  run: async ({ db, now }: Platform, actor, { name }): Promise<Agent> =>
    shownAgent(actor, agentOf(await requireAgent(db, name), now())),
});
