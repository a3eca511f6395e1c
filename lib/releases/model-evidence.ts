import { requireAgent } from "@/lib/access/agents/agent";
import type { ConnectorServices } from "@/lib/connectors/services";
import { agentsToAsk } from "@/lib/evaluations/agents-to-ask";
import { EVALUATION_ROW } from "@/lib/evaluations/evaluation-row";
import { type ListedEvaluation, listed } from "@/lib/evaluations/list-evaluations";
import { DEFAULT_RUNS, makePlan } from "@/lib/evaluations/make-plan";
import { queueEvaluation } from "@/lib/evaluations/queue-evaluation";
import { readsDifferently } from "@/lib/evaluations/read-by-model";
import { willPass } from "@/lib/evaluations/running/start-evaluating";
import type { Transaction } from "@/lib/platform/database/db";
import { messageOf } from "@/lib/platform/failure";
import { say } from "@/lib/platform/message";
import { isRefusal } from "@/lib/platform/refusal";
import { storable } from "@/lib/platform/text";
import { DAY_MS } from "@/lib/platform/time-range";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { Concern } from "./gate/concerns";

/** Nobody has seen an estimate of these, so they are kept small. */
export const FOR_A_ROLLOUT = { agents: 3, cases: 60 };
/** So staging a whole library does not spend all at once. The rest wait their turn. */
export const ROLLOUT_EVALUATIONS_A_DAY = 100;

type Trial = Pick<ActiveRollout, "row" | "base" | "candidate">;

export type ModelEvidence = {
  evaluations: ListedEvaluation[];
  /** The agents whose evaluation has yet to start. */
  unasked: string[];
  isAwaited: boolean;
  concerns: Concern[];
};

function concernsOf({ agent, result, error }: ListedEvaluation): Concern[] {
  if (result?.regression) {
    const { worse_cases: worse, better_cases: better } = result.difference;
    return [
      { key: `review: evaluation for ${agent}`, ...say("concern.evaluation", { agent, worse, better }) },
    ];
  }
  if (!error && !result?.unanswered) return [];
  const cause = error ?? say("concern.unanswered", { count: result?.unanswered ?? 0 });
  return [{ key: `review: no evaluation for ${agent}`, ...say("concern.unevaluated", { agent, cause }) }];
}

/** What models have made of a staged change to what they read, and whether more is to come. */
export async function readModelEvidence(
  services: ConnectorServices,
  db: Transaction,
  { row, base, candidate }: Trial,
): Promise<ModelEvidence> {
  const { catalogue } = services;
  const rows = await db.evaluation.findMany({
    ...EVALUATION_ROW,
    where: { rolloutId: row.id },
    orderBy: { id: "asc" },
  });
  const all = rows.map(listed);
  const skill = catalogue.find(candidate.definition.name);
  const isDue =
    skill &&
    !skill.isSample &&
    !row.endedAt &&
    readsDifferently(catalogue, base?.definition, candidate.definition);
  const agents = isDue ? await agentsToAsk(services, db, { ...skill, stable: candidate }) : [];
  const unasked = agents
    .slice(0, FOR_A_ROLLOUT.agents)
    .filter((name) => !all.some(({ agent }) => agent === name));
  return {
    evaluations: all.filter(({ progress }) => progress.total > 0),
    unasked,
    isAwaited: unasked.length > 0 || all.some(({ status }) => status === "running"),
    concerns: all.flatMap(concernsOf),
  };
}

/** Starts the evaluations that a staged version still lacks. One that cannot start has failed, so a person hears of it. */
export async function evaluateStaged(
  services: RuntimeServices,
  trial: Trial,
  stopping: AbortSignal,
): Promise<void> {
  const { db, log, now } = services;
  const owner = { createdBy: "release gate", rolloutId: trial.row.id };
  const order = {
    candidates: [trial.candidate.definition],
    runs: DEFAULT_RUNS,
    max_cases: FOR_A_ROLLOUT.cases,
  };
  const since = new Date(now().getTime() - DAY_MS);
  const today = { createdBy: owner.createdBy, caseCount: { gt: 0 }, createdAt: { gt: since } };
  for (const agent of (await readModelEvidence(services, db, trial)).unasked) {
    if ((await db.evaluation.count({ where: today })) >= ROLLOUT_EVALUATIONS_A_DAY) return;
    try {
      await queueEvaluation(services, db, await makePlan(services, { ...order, agent }), owner);
    } catch (error) {
      if (willPass(error, stopping)) throw error;
      if (!isRefusal(error)) log.error({ err: error }, "An evaluation could not start");
      const at = now();
      await db.evaluation.create({
        data: {
          ...owner,
          agentId: (await requireAgent(db, agent)).id,
          skills: [trial.candidate.definition.name],
          status: "failed",
          error: storable(messageOf(error)),
          caseCount: 0,
          sealedPlan: services.vault.seal(null),
          createdAt: at,
          advancedAt: at,
          endedAt: at,
        },
      });
    }
  }
}
