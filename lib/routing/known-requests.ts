import { callerFor } from "@/lib/access/caller";
import { MASK } from "@/lib/platform/scrub";
import { exampleRequests, type KnownRequest } from "./search/preview-routing";
import type { RoutingServices } from "./services";

export const MAX_KNOWN_SEARCHES = 2_000;
const SEARCHES_READ = 20_000;

type Asked = { query: string; agent: string; roles: string[] };

/** Every skill's examples, and the latest distinct searches. Each search is asked again as the agent that made it. */
export async function knownRequests({
  db,
  catalogue,
  keyring,
  searchLog,
}: RoutingServices): Promise<KnownRequest[]> {
  await searchLog.storeSearches();
  const searches = await db.$queryRaw<Asked[]>`
    SELECT query, agent, roles FROM (SELECT * FROM searches ORDER BY at DESC LIMIT ${SEARCHES_READ}) AS recent
    WHERE query <> ${MASK}
    GROUP BY query, agent, roles ORDER BY max(at) DESC LIMIT ${MAX_KNOWN_SEARCHES}`;
  const real = searches.flatMap(({ query, agent, roles }) => {
    const identity = keyring.agent(agent);
    return identity ? { text: query, caller: callerFor(identity, { roles }) } : [];
  });
  return [...exampleRequests(catalogue), ...real];
}
