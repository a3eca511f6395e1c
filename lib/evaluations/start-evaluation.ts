import { z } from "zod";
import { TRANSACTION_LIMITS, writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { makePlan } from "./make-plan";
import { orderSchema, readOrder } from "./order";
import { queueEvaluation } from "./queue-evaluation";

export const MAX_RUNNING = 20;

export const startedSchema = z.object({ id: z.string(), status: z.literal("running"), cases: z.int() });

export const startEvaluation = verb({
  access: "skills:run",
  scope: { agent: "agent" },
  input: orderSchema,
  run: async (services: RuntimeServices, actor, order): Promise<z.output<typeof startedSchema>> => {
    const { db, now } = services;
    const running = await db.evaluation.count({
      where: { status: "running", rolloutId: null, improvementId: null },
    });
    if (running >= MAX_RUNNING) throw new Refusal(429, "evaluation.too_many", { max: MAX_RUNNING });
    const plan = await makePlan(services, readOrder(order));
    const { agent, skills, runs, warnings } = plan;
    const cases = plan.cases.length;
    if (cases === 0)
      throw new Refusal(422, "evaluation.no_cases", {
        warnings: warnings.map((each) => ` ${each}`).join(""),
      });
    const id = await db.$transaction(async (tx) => {
      const subject = await queueEvaluation(services, tx, plan, { createdBy: actor.name });
      await writeAudit(tx, actor, now(), [
        { action: "evaluation.started", subject, after: { agent, skills, cases, runs } },
      ]);
      return subject;
    }, TRANSACTION_LIMITS);
    return { id, status: "running", cases };
  },
});
