import { queueEvaluation } from "@/lib/evaluations/queue-evaluation";
import { willPass } from "@/lib/evaluations/running/start-evaluating";
import { messageOf } from "@/lib/platform/failure";
import type { Lease } from "@/lib/platform/lease";
import { startPeriodic } from "@/lib/platform/periodic";
import { isRefusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { requireSkill } from "@/lib/skills/find-skill";
import { advance, type Move } from "./advance";
import { IMPROVER } from "./gather-parts";
import { draftProposal } from "./save-proposal";
import type { State } from "./state";

const EVERY_MS = 500;

type Due = { id: string; sealedState: string };

/** The skills of one request go one after another, so a whole import holds up nobody else's. */
function dueImprovements({ db }: RuntimeServices): Promise<Due[]> {
  return db.$queryRaw`
    SELECT id, sealed_state AS "sealedState" FROM improvements AS own
    WHERE id IN (SELECT DISTINCT ON (created_at) id FROM improvements WHERE status = 'running' ORDER BY created_at, id)
      AND NOT EXISTS (SELECT FROM evaluations WHERE improvement_id = own.id AND status = 'running')`;
}

/** Somebody's draft or staged version is theirs to add it to, and so is a skill that has changed since. */
async function draftIfFree(services: RuntimeServices, state: State): Promise<string | undefined> {
  const skill = await requireSkill(services.db, state.skill.name);
  const isFree = !skill.draftId && !skill.stagingId && skill.stable?.version === state.skill.stable.version;
  if (!isFree || skill.state !== "active") return undefined;
  return draftProposal(services, IMPROVER, state, skill).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
    return undefined;
  });
}

function commit(
  services: RuntimeServices,
  lease: Lease,
  id: string,
  { state, evaluation }: Move,
): Promise<boolean> {
  const { vault, now } = services;
  const status = state.outcome ? "done" : state.summary ? "failed" : "running";
  return lease.write(async (tx) => {
    const endedAt = status === "running" ? null : now();
    const { count } = await tx.improvement.updateMany({
      where: { id, status: "running" },
      data: { status, endedAt },
    });
    if (count === 0) return false;
    const owner = { createdBy: IMPROVER.name, improvementId: id };
    const placed = evaluation?.place(await queueEvaluation(services, tx, evaluation.plan, owner));
    await tx.improvement.update({
      where: { id },
      data: { sealedState: vault.seal({ ...state, ...placed }) },
    });
    return true;
  });
}

async function takeStep(
  services: RuntimeServices,
  { id, sealedState }: Due,
  signal: AbortSignal,
  lease: Lease,
): Promise<void> {
  const { db, log, now, vault } = services;
  const state = vault.open<State>(sealedState);
  if (!state)
    return void (await db.improvement.update({ where: { id }, data: { status: "failed", endedAt: now() } }));
  try {
    const move = await advance({ services, id, state, signal });
    const isRunning = async (): Promise<boolean> =>
      (await db.improvement.count({ where: { id, status: "running" } })) > 0;
    if (move.state.outcome === "better" && (await isRunning()))
      move.state.draft = await draftIfFree(services, move.state);
    await commit(services, lease, id, move);
  } catch (error) {
    if (willPass(error, signal)) throw error;
    if (!isRefusal(error)) log.error({ err: error }, "An improvement failed");
    await commit(services, lease, id, { state: { ...state, summary: messageOf(error) } });
  }
}

export function startImproving(services: RuntimeServices): () => Promise<void> {
  return startPeriodic(services, {
    name: "Improving skills",
    everyMs: EVERY_MS,
    hasWork: async () => (await dueImprovements(services)).length > 0,
    run: async (stopping, lease) => {
      for (const due of await dueImprovements(services))
        if (!stopping.aborted) await takeStep(services, due, stopping, lease);
    },
  });
}
