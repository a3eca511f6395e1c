import type { Platform } from "@/lib/platform/platform";
import { repeat } from "@/lib/platform/repeat";
import type { Connections } from "./connections";

const LOOK_EVERY_MS = 1_000;
const RENEW_AFTER_MS = 20_000;
export const BREAKER_LEASE_MS = 60_000;

/**
 * Keeps this replica's open breakers in the database, for the others to show. While all are closed it makes no
 * query. Returns the function that stops it and withdraws them.
 */
export function shareBreakers({ db, log, now }: Platform, connections: Connections): () => Promise<void> {
  const { replica } = connections;
  let shared = { state: "[]", at: 0 };

  const share = async (open: ReturnType<Connections["openBreakers"]>): Promise<void> => {
    const state = JSON.stringify(open);
    const at = now().getTime();
    if (state === shared.state && (open.length === 0 || at - shared.at < RENEW_AFTER_MS)) return;
    const expiresAt = new Date(at + BREAKER_LEASE_MS);
    await db.$transaction([
      db.openBreaker.deleteMany({ where: { OR: [{ replica }, { expiresAt: { lt: new Date(at) } }] } }),
      db.openBreaker.createMany({ data: open.map((breaker) => ({ ...breaker, replica, expiresAt })) }),
    ]);
    shared = { state, at };
  };

  const stop = repeat(log, "Sharing open circuit breakers", async () => {
    await share(connections.openBreakers());
    return LOOK_EVERY_MS;
  });
  return async () => {
    await stop();
    await share([]).catch((error: unknown) => log.warn({ err: error }, "Withdrawing open breakers failed"));
  };
}
