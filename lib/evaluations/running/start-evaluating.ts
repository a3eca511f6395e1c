import { endEvaluation } from "@/lib/evaluations/end-evaluation";
import { messageOf } from "@/lib/platform/failure";
import { isOutage } from "@/lib/platform/is-outage";
import type { Lease } from "@/lib/platform/lease";
import { inWords } from "@/lib/platform/message";
import { startPeriodic } from "@/lib/platform/periodic";
import { isRefusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { takeTurn } from "./take-turn";

const EVERY_MS = 500;
/** Long enough for the embedding model to load. Without it, search would offer other tools than agents get. */
const WAIT_FOR_SEARCH_MS = 60_000;

/** Whether work that met this error should be tried again, rather than end. */
export function willPass(error: unknown, stopping: AbortSignal): boolean {
  return stopping.aborted || isOutage(error) || (isRefusal(error) && error.status === 503);
}

type Next = { id: string; isPersons: boolean; rollout: { endedAt: Date | null } | null };

/**
 * Every other turn goes to those that people started, which share it, and the rest to the oldest of the others.
 * So a long evaluation holds up no rollout, and a thousand rollouts hold up no person.
 */
async function nextInTurn({ db }: RuntimeServices, last?: Next): Promise<Next | undefined> {
  const select = { id: true, rollout: { select: { endedAt: true } } };
  const byPerson = { rolloutId: null, improvementId: null };
  for (const isPersons of last?.isPersons ? [false, true] : [true, false]) {
    const found = await db.evaluation.findFirst({
      where: { status: "running", ...(isPersons ? byPerson : { NOT: byPerson }) },
      select,
      orderBy: isPersons ? [{ advancedAt: "asc" }, { id: "asc" }] : { id: "asc" },
    });
    if (found) return { ...found, isPersons };
  }
  return undefined;
}

/** One replica at a time runs evaluations, so a provider meets the same few requests at once however many there are. */
export function startEvaluating(services: RuntimeServices): () => Promise<void> {
  const { db, log, search } = services;
  const startedAt = performance.now();
  const awaitsSearch = (): boolean =>
    search.status().pending > 0 && performance.now() - startedAt < WAIT_FOR_SEARCH_MS;

  async function run(stopping: AbortSignal, lease: Lease): Promise<void> {
    for (
      let next = await nextInTurn(services);
      next && !stopping.aborted;
      next = await nextInTurn(services, next)
    ) {
      const { id, rollout } = next;
      try {
        if (!rollout?.endedAt) await takeTurn(services, id, stopping, lease);
        else
          await lease.write((tx) =>
            endEvaluation(services, tx, id, { error: inWords("evaluation.rollout_ended"), isStopped: true }),
          );
      } catch (error) {
        if (willPass(error, stopping)) throw error;
        if (!isRefusal(error)) log.error({ err: error }, "An evaluation failed");
        await lease.write((tx) => endEvaluation(services, tx, id, { error: messageOf(error) }));
      }
    }
  }

  return startPeriodic(services, {
    name: "Running evaluations",
    everyMs: EVERY_MS,
    hasWork: async () =>
      (await db.evaluation.count({ where: { status: "running" }, take: 1 })) > 0 && !awaitsSearch(),
    run,
  });
}
