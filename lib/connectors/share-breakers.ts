import type { Transaction } from "@/lib/platform/database/db";
import { Lease } from "@/lib/platform/lease";
import type { Platform } from "@/lib/platform/platform";
import type { Connections } from "./connections";

const LOOK_EVERY_MS = 1_000;
const LEASE_PREFIX = "breakers ";

/** The replicas that have open breakers, and are alive. */
export async function sharingReplicas(db: Transaction, now: Date): Promise<string[]> {
  const leases = await db.lease.findMany({
    where: { name: { startsWith: LEASE_PREFIX }, expiresAt: { gt: now } },
  });
  return leases.map(({ name }) => name.slice(LEASE_PREFIX.length));
}

/**
 * Keeps this replica's open breakers in the database, for the others to show. While all are closed it makes no
 * query. Returns the function that stops it and withdraws them.
 */
export function shareBreakers(platform: Platform, connections: Connections): () => Promise<void> {
  const { db, log, background } = platform;
  const { replica } = connections;
  let shared = "[]";
  let lease: Lease | undefined;

  const share = async (open: ReturnType<Connections["openBreakers"]>): Promise<void> => {
    const state = JSON.stringify(open);
    if (state === shared && !lease?.lost.aborted) return;
    await lease?.release((tx) => tx.openBreaker.deleteMany({ where: { replica } }));
    [lease, shared] = [undefined, "[]"];
    if (open.length === 0) return;
    const next = new Lease(platform, LEASE_PREFIX + replica);
    await db.$transaction(async (tx) => {
      if (!(await next.take(tx))) throw new Error("The earlier ones are not withdrawn yet.");
      // Those of replicas that were killed go too, once their leases have.
      await tx.$executeRaw`
        DELETE FROM open_breakers WHERE replica = ${replica}::uuid
          OR NOT EXISTS (SELECT FROM leases WHERE name = ${LEASE_PREFIX} || replica)`;
      await tx.openBreaker.createMany({ data: open.map((breaker) => ({ ...breaker, replica })) });
    });
    next.hold();
    [lease, shared] = [next, state];
  };

  const stop = background.repeat("Sharing open circuit breakers", async () => {
    await share(connections.openBreakers());
    return LOOK_EVERY_MS;
  });
  return async () => {
    await stop();
    await share([]).catch((error: unknown) => log.warn({ err: error }, "Withdrawing open breakers failed"));
  };
}
