import { z } from "zod";
import { TRANSACTION_LIMITS, writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { endEvaluation } from "@/lib/evaluations/end-evaluation";
import { evaluationIdSchema } from "@/lib/evaluations/evaluation-row";
import { inWords } from "@/lib/platform/message";
import { ownSkills } from "@/lib/routing/reach";
import type { RoutingServices } from "@/lib/routing/services";
import { MAX_IMPROVED_AT_ONCE } from "./improve-skills";
import type { State } from "./state";

export const stoppedSchema = z.object({ stopped: z.int() });

export const stopImprovements = verb({
  access: "skills:edit",
  scope: { improvement: "ids" },
  input: z.object({
    ids: z.union([z.array(evaluationIdSchema).min(1).max(MAX_IMPROVED_AT_ONCE), z.literal("all")]),
  }),
  run: (platform: RoutingServices, actor, { ids }) =>
    platform.db.$transaction(async (tx) => {
      const at = platform.now();
      const summary = inWords("evaluation.stopped", { name: actor.name });
      const rows = await tx.improvement.updateManyAndReturn({
        where: {
          status: "running",
          skill: { in: ownSkills(platform, actor) },
          ...(ids !== "all" && { id: { in: ids } }),
        },
        data: { status: "failed", endedAt: at },
      });
      for (const row of rows) {
        const state = platform.vault.open<State>(row.sealedState);
        // One that was sealed under another secret must not keep the rest running.
        if (!state) continue;
        const sealedState = platform.vault.seal({ ...state, summary, isStopped: true });
        await tx.improvement.update({ where: { id: row.id }, data: { sealedState }, select: { id: true } });
      }
      const where = { status: "running", improvementId: { in: rows.map(({ id }) => id) } };
      for (const { id } of await tx.evaluation.findMany({ where, select: { id: true } }))
        await endEvaluation(platform, tx, id, { error: summary, isStopped: true });
      await writeAudit(
        tx,
        actor,
        at,
        rows.map(({ skill }) => ({ action: "skill.improvement_stopped", subject: skill })),
      );
      return { stopped: rows.length };
    }, TRANSACTION_LIMITS),
});
