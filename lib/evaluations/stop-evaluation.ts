import { z } from "zod";
import { TRANSACTION_LIMITS, writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { inWords } from "@/lib/platform/message";
import type { RoutingServices } from "@/lib/routing/services";
import { endEvaluation } from "./end-evaluation";
import { evaluationIdSchema } from "./evaluation-row";
import { getEvaluation } from "./get-evaluation";

export const stopEvaluation = verb({
  access: "skills:run",
  scope: { evaluation: "id" },
  input: z.object({ id: evaluationIdSchema }),
  run: async (platform: RoutingServices, actor, { id }) => {
    await platform.db.$transaction(async (tx) => {
      const error = inWords("evaluation.stopped", { name: actor.name });
      if (await endEvaluation(platform, tx, id, { error, isStopped: true }))
        await writeAudit(tx, actor, platform.now(), [{ action: "evaluation.stopped", subject: id }]);
    }, TRANSACTION_LIMITS);
    return getEvaluation(platform, actor, { id });
  },
});
