import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { EVALUATION_ROW, evaluationIdSchema } from "./evaluation-row";
import { listed } from "./list-evaluations";

/** Reads no case, so a page can ask it often. */
export const getProgress = verb({
  access: "calls:read",
  scope: { evaluation: "id" },
  input: z.object({ id: evaluationIdSchema }),
  run: async ({ db }: Platform, _actor, { id }) => {
    const row = await db.evaluation.findUnique({ ...EVALUATION_ROW, where: { id } });
    if (!row) throw new Refusal(404, "evaluation.not_found");
    return listed(row);
  },
});
