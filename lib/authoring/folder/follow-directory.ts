import type { RuntimeServices } from "@/lib/runtime/services";
import { forgetFolders } from "./forget-folders";
import { inTurn } from "./in-turn";
import { someWaitForPython } from "./judge-python";
import { loadDirectory } from "./load-directory";
import { announceReplica, HEARTBEAT_MS, hasChosenFiles, thisReplica, withdrawReplica } from "./replicas";
import { unsettledRetrier } from "./retry-unsettled";
import { watchDirectory } from "./watch-directory";

/** An editor or a checkout writes several files, so loading waits for a pause, though not for ever. */
const PAUSE_MS = 250;
const MAX_WAIT_MS = 3_000;
const AFTER_FAILURE_MS = 5_000;
const FOR_PYTHON_MS = 5_000;

type Reason = "files" | "skills" | "connections" | "settings" | "packages" | "python";

/** Loads the skills directory, and keeps loading it as it and the database change. Gives the function that stops that. */
export async function followDirectory(services: RuntimeServices): Promise<() => Promise<void>> {
  const { changes, config, log } = services;
  const stopping = new AbortController();
  const { signal } = stopping;
  const retryUnsettled = unsettledRetrier(services);
  const reasons = new Set<Reason>();
  let firstAskedAt = 0;
  let timer: NodeJS.Timeout | undefined;
  let forPython: NodeJS.Timeout | undefined;
  let queue: Promise<void> = Promise.resolve();
  let beating: Promise<void> | undefined;

  async function catchUp(): Promise<void> {
    const due = [...reasons];
    reasons.clear();
    if (signal.aborted || due.length === 0) return;
    // Tests are slow, so a failed one runs again only for a change that is likely to mend it.
    const retest = due.includes("connections") || due.includes("settings");
    try {
      const readsAll = due.includes("files") || (await hasChosenFiles(services));
      await inTurn(() =>
        readsAll ? loadDirectory(services, { retest, signal }) : retryUnsettled({ retest, signal }),
      );
      clearTimeout(forPython);
      if (await someWaitForPython(services))
        forPython = setTimeout(() => ask("python"), FOR_PYTHON_MS).unref();
    } catch (error) {
      log.error({ err: error }, "Cannot load the skills folder");
      for (const reason of due) ask(reason, AFTER_FAILURE_MS);
    }
  }

  function ask(reason: Reason, delayMs = PAUSE_MS): void {
    if (signal.aborted) return;
    if (reasons.size === 0) firstAskedAt = performance.now();
    reasons.add(reason);
    if (performance.now() - firstAskedAt > MAX_WAIT_MS) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      queue = queue.then(catchUp);
    }, delayMs).unref();
  }

  const stopWatching = await watchDirectory(config.skillsDir, log, () => ask("files"));
  services.environments.attempts.on("news", () => ask("packages"));
  reasons.add("files");
  queue = queue.then(catchUp);
  await queue;
  for (const topic of ["skills", "connections", "settings"] as const)
    await changes.follow(topic, async () => ask(topic));

  const heartbeat = setInterval(() => {
    beating = announceReplica(services)
      .then(() => (thisReplica(services).paths.length > 0 ? forgetFolders(services) : undefined))
      .catch((error: unknown) => log.warn({ err: error }, "Cannot tell other replicas of the skills folder"));
  }, HEARTBEAT_MS).unref();

  return async () => {
    stopping.abort();
    clearInterval(heartbeat);
    clearTimeout(timer);
    await Promise.all([stopWatching(), queue, beating]);
    // Without the database, the others notice that its heartbeat has stopped.
    await withdrawReplica(services).catch(() => undefined);
  };
}
