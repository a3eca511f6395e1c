import { setMaxListeners } from "node:events";
import { endEvaluation } from "@/lib/evaluations/end-evaluation";
import { openPlan, type Plan } from "@/lib/evaluations/plan";
import { type Result, readResults } from "@/lib/evaluations/results";
import { stageFor } from "@/lib/evaluations/stage";
import { answered } from "@/lib/evaluations/tally";
import type { Transaction } from "@/lib/platform/database/db";
import type { Lease } from "@/lib/platform/lease";
import { inWords } from "@/lib/platform/message";
import type { RuntimeServices } from "@/lib/runtime/services";
import { type Ran, runCase } from "./run-case";

export const CASES_AT_ONCE = 3;
/** Then the next evaluation has its turn. */
const TURN_MS = 10_000;
const LOOK_FOR_STOP_MS = 500;
/** With this many cases, and no answer to any, the rest would only repeat the error. */
export const HOPELESS_CASES = 10;

async function store(
  { vault }: RuntimeServices,
  tx: Transaction,
  id: string,
  position: number,
  { runs, usage }: Ran,
): Promise<void> {
  const [row] = await tx.$queryRaw<{ status: string }[]>`
    UPDATE evaluations SET requests = requests + ${usage.requests}, reused = reused + ${usage.reused},
      input_tokens = input_tokens + ${usage.input_tokens}, cached_tokens = cached_tokens + ${usage.cached_tokens},
      output_tokens = output_tokens + ${usage.output_tokens}, cost = cost + ${usage.cost}::float8
    WHERE id = ${id}::uuid RETURNING status`;
  if (runs && row?.status === "running")
    await tx.evaluationResult.create({ data: { evaluationId: id, position, sealedRuns: vault.seal(runs) } });
}

function whyHopeless({ cases }: Plan, results: Result[]): string | undefined {
  if (
    results.length < Math.min(cases.length, HOPELESS_CASES) ||
    results.some((each) => answered(each).length > 0)
  )
    return undefined;
  const last = results.at(-1)?.runs.at(-1);
  return last && "error" in last ? inWords("evaluation.no_answers", { cause: last.error }) : undefined;
}

/** Runs an evaluation's next cases for a while, and ends it after the last. */
export async function takeTurn(
  services: RuntimeServices,
  id: string,
  stopping: AbortSignal,
  lease: Lease,
): Promise<void> {
  const { db, background, now } = services;
  const row = await db.evaluation.update({ where: { id }, data: { advancedAt: now() } });
  const plan = openPlan(services, row);
  const stage = stageFor(services, plan);
  const stored = await db.evaluationResult.findMany({
    where: { evaluationId: id },
    select: { position: true },
  });
  const done = new Set(stored.map(({ position }) => position));
  const waiting = [...plan.cases.entries()].filter(([position]) => !done.has(position));
  // A first turn is short, so that a model that cannot answer is found out early.
  if (done.size < HOPELESS_CASES) waiting.splice(HOPELESS_CASES - done.size);

  const ended = new AbortController();
  const signal = AbortSignal.any([stopping, ended.signal]);
  setMaxListeners(0, signal);
  const stopLooking = background.repeat("Watching an evaluation", async () => {
    if ((await db.evaluation.count({ where: { id, status: "running" } })) === 0) ended.abort();
    return LOOK_FOR_STOP_MS;
  });
  let requestsLeft = (plan.maxRequests ?? Number.POSITIVE_INFINITY) - row.requests;
  const beforeRequest = (): void => {
    if (--requestsLeft < 0) ended.abort();
  };
  const until = performance.now() + TURN_MS;
  async function work(): Promise<void> {
    for (
      let next = waiting.shift();
      next && !signal.aborted;
      next = performance.now() < until ? waiting.shift() : undefined
    ) {
      const [position, wanted] = next;
      const ran = await runCase(services, { plan, stage, signal, beforeRequest }, wanted);
      await lease.write((tx) => store(services, tx, id, position, ran));
    }
  }
  const workers = await Promise.allSettled(Array.from({ length: CASES_AT_ONCE }, work));
  await stopLooking();
  for (const worker of workers) if (worker.status === "rejected") throw worker.reason;

  const results = await readResults(services, db, id, plan);
  const error = requestsLeft < 0 ? inWords("evaluation.over_budget") : whyHopeless(plan, results);
  if (error || results.length === plan.cases.length)
    await lease.write((tx) => endEvaluation(services, tx, id, { error }));
}
