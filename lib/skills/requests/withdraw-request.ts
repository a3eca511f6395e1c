import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { closeRequest, requestIdSchema, requireRequest, type SkillRequest, viewRequest } from "./request";

export const withdrawRequest = verb({
  access: "skills:grant",
  scope: { request: "id" },
  input: z.object({ id: requestIdSchema }),
  run: (platform: Platform, actor, { id }): Promise<SkillRequest> =>
    commitChange(platform, actor, "skills", async (change) => {
      const { requestedBy, askers } = await requireRequest(change.tx, id);
      if (!askers.includes(actor.name)) throw new Refusal(403, "request.not_yours", { name: requestedBy });
      await closeRequest(change, id, "withdrawn");
      return viewRequest(change.tx, actor, id);
    }),
});
