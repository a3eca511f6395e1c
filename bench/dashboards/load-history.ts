import { countCalls } from "@/lib/calls/rollups/count-calls";
import { writeCalls } from "@/lib/calls/write-calls";
import { startServer } from "@/lib/cli/start-server";
import { loadConfig } from "@/lib/platform/config";
import { fingerprintKey } from "@/lib/platform/fingerprint-key";
import { openPlatform } from "@/lib/platform/open-platform";
import { HOUR_MS } from "@/lib/platform/time-range";
import { addOffers } from "@/lib/routing/learning/add-offers";
import { sealQuery, type WordServices } from "@/lib/routing/learning/words";
import { AGENTS, benchLibrary, SKILLS } from "./library";
import { callAt, searchAt } from "./traffic";

/** Just under 30 days, so that retention deletes nothing while the queries are timed. */
export const HISTORY_HOURS = 29 * 24;
const CALLS_A_SEARCH = 10;
const GROUP = 500;

async function createLibrary(env: Record<string, string>, at: Date): Promise<void> {
  const config = loadConfig({ ...env, SKILLYARD_EMBEDDING_MODEL: "none" });
  const server = await startServer(config, { console: "none", now: () => at });
  const post = async (path: string, body: string): Promise<void> => {
    const headers = { authorization: `Bearer ${env.SKILLYARD_ADMIN_TOKEN}` };
    const response = await fetch(`${server.url}/api/v1${path}`, { method: "POST", headers, body });
    if (!response.ok) throw new Error(await response.text());
  };
  try {
    for (const name of AGENTS) await post("/agents", JSON.stringify({ name }));
    await post(
      "/import?filename=library.json&channel=stable&allowed_agents=*",
      JSON.stringify(benchLibrary(SKILLS)),
    );
  } finally {
    await server.close();
  }
}

async function loadHour(platform: WordServices, start: number, calls: number): Promise<void> {
  const times = Array.from({ length: calls }, (_, at) => new Date(start + (at / calls) * HOUR_MS));
  for (let first = 0; first < calls; first += GROUP)
    await writeCalls(platform.pool, times.slice(first, first + GROUP).map(callAt));
  await countCalls(platform);
  const searches = times.filter((_, at) => at % CALLS_A_SEARCH === 0).map(searchAt);
  const rows = searches.map(({ query, isPrivate, ...search }) => {
    const { sealedQuery, queryKey } = sealQuery(platform, query);
    return { ...search, sealed_query: sealedQuery, query_key: queryKey, is_private: isPrivate };
  });
  await platform.db.$transaction(async (tx) => {
    await tx.$executeRaw`
      INSERT INTO searches SELECT * FROM json_populate_recordset(NULL::searches, ${JSON.stringify(rows)}::json)`;
    await addOffers(tx, searches);
  });
}

/** Made-up calls and searches up to this hour, stored and counted hour by hour by the code that real ones go through. */
export async function loadHistory(env: Record<string, string>, calls: number): Promise<void> {
  const first = (Math.floor(Date.now() / HOUR_MS) - HISTORY_HOURS) * HOUR_MS;
  let clock = new Date(first);
  await createLibrary(env, clock);
  const platform = await openPlatform(loadConfig(env), { now: () => clock });
  try {
    const services = { ...platform, fingerprintKey: await fingerprintKey(platform.db, platform.vault) };
    const upTo = (hour: number): number => Math.round((hour / HISTORY_HOURS) * calls);
    for (let hour = 0; hour < HISTORY_HOURS; hour++) {
      clock = new Date(first + hour * HOUR_MS);
      await loadHour(services, clock.getTime(), upTo(hour + 1) - upTo(hour));
      if (hour % 120 === 0) console.log(`  ${upTo(hour).toLocaleString("en")} calls stored`);
    }
    await platform.pool.query("VACUUM ANALYZE");
  } finally {
    await platform.close();
  }
}
