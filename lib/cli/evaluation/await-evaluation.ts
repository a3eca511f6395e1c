import { setTimeout as sleep } from "node:timers/promises";
import type { Server } from "@/lib/cli/remote/connect";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { EvaluationView } from "@/lib/evaluations/get-evaluation";

const POLL_MS = { first: 200, most: 3_000 };
/** An evaluation outlasts a restart of its server, so its command waits one out. */
const AWAY_MS = 120_000;
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Follows an evaluation to its end. A cancelled job stops it, so that it spends no more. */
export async function awaitEvaluation(server: Server, id: string): Promise<EvaluationView> {
  const cancelled = new AbortController();
  const cancel = (): void => cancelled.abort();
  for (const signal of SIGNALS) process.once(signal, cancel);
  let [heardAt, shown] = [performance.now(), -1];
  try {
    for (let pause = POLL_MS.first; ; pause = Math.min(2 * pause, POLL_MS.most)) {
      await sleep(pause, undefined, { signal: cancelled.signal }).catch(() => undefined);
      if (cancelled.signal.aborted) return await server.ask("POST", `/evaluations/${id}/stop`);
      const view = await server.ask<EvaluationView>("GET", `/evaluations/${id}`).catch((error: unknown) => {
        const isAway = error instanceof CommandError && error.exitCode === EXIT.server;
        if (!isAway || performance.now() - heardAt > AWAY_MS) throw error;
      });
      if (!view) continue;
      if (view.status !== "running") return view;
      heardAt = performance.now();
      if (view.progress.done > shown)
        process.stderr.write(`${view.progress.done} of ${view.progress.total} cases\n`);
      shown = view.progress.done;
    }
  } finally {
    for (const signal of SIGNALS) process.off(signal, cancel);
  }
}
