import { z } from "zod";
import type { ConnectorServices } from "./services";
import { sharingReplicas } from "./share-breakers";

export const openBreakerSchema = z.object({
  connection: z.string(),
  since: z.string(),
  replicas: z.int().describe("On how many replicas it is open."),
});

export type OpenBreaker = z.output<typeof openBreakerSchema>;

/** The connections whose circuit breaker is open on any replica, the longest open first. */
export async function openBreakers({ db, connections, now }: ConnectorServices): Promise<OpenBreaker[]> {
  const elsewhere = await db.openBreaker.findMany({
    where: { replica: { not: connections.replica, in: await sharingReplicas(db, now()) } },
  });
  const everywhere = [...connections.openBreakers(), ...elsewhere]
    .filter(({ connection }) => connections.find(connection))
    .sort((one, other) => one.openedAt.getTime() - other.openedAt.getTime());
  const found = new Map<string, OpenBreaker>();
  for (const { connection, openedAt } of everywhere) {
    const known = found.get(connection) ?? { connection, since: openedAt.toISOString(), replicas: 0 };
    found.set(connection, { ...known, replicas: known.replicas + 1 });
  }
  return [...found.values()];
}
