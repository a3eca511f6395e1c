import { z } from "zod";
import { writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { RoutingServices } from "@/lib/routing/services";
import { MAX_CASES } from "./case";
import { ownCases } from "./case-owners";

export const decidedSchema = z.object({ count: z.int().describe("How many it changed.") });

export const decideCases = verb({
  access: "skills:edit",
  scope: "sifted",
  input: z.object({
    ids: z.array(z.guid()).min(1).max(MAX_CASES),
    decision: z.enum(["confirm", "delete"]).describe("Confirming makes a model-labelled case a person's."),
  }),
  run: (services: RoutingServices, actor, { ids, decision }) =>
    services.db.$transaction(async (tx) => {
      const where = { ...ownCases(services, actor), id: { in: ids } };
      const { count } = await (decision === "delete"
        ? tx.evaluationCase.deleteMany({ where })
        : tx.evaluationCase.updateMany({
            where: { ...where, isModelLabelled: true },
            data: { isModelLabelled: false },
          }));
      const action = decision === "delete" ? "cases.deleted" : "cases.confirmed";
      if (count > 0)
        await writeAudit(tx, actor, services.now(), [{ action, subject: "cases", after: { count } }]);
      return { count };
    }),
});
