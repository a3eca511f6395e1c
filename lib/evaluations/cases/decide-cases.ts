import { z } from "zod";
import { writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { MAX_CASES } from "./case";

export const decidedSchema = z.object({ count: z.int().describe("How many it changed.") });

export const decideCases = verb({
  access: "skills:edit",
  scope: "sifted",
  input: z.object({
    ids: z.array(z.guid()).min(1).max(MAX_CASES),
    decision: z.enum(["confirm", "delete"]).describe("Confirming makes a model-labelled case a person's."),
  }),
  run: ({ db, now }: Platform, actor, { ids, decision }) =>
    db.$transaction(async (tx) => {
      const where = { id: { in: ids } };
      const { count } = await (decision === "delete"
        ? tx.evaluationCase.deleteMany({ where })
        : tx.evaluationCase.updateMany({
            where: { ...where, isModelLabelled: true },
            data: { isModelLabelled: false },
          }));
      const action = decision === "delete" ? "cases.deleted" : "cases.confirmed";
      if (count > 0) await writeAudit(tx, actor, now(), [{ action, subject: "cases", after: { count } }]);
      return { count };
    }),
});
