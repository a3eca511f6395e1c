import { availableParallelism, cpus } from "node:os";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import { readDataSets, sample } from "@/bench/search/data-set";
import { loadSkills } from "@/bench/search/load-skills";
import { printTable, type Row } from "@/bench/search/table";
import { sealQuery } from "@/lib/routing/learning/words";
import { startTestServer, type TestServer } from "@/test/server";

const SKILLS = 1_000;
const SEARCHES = 1_000_000;
const BATCH = 50_000;
const AGENTS = 5;
const ROUNDS = 20;

/** One search every two seconds. One in five is unmet, and in one in twenty the second result was called. */
async function storeSearches({ services }: TestServer, queries: string[], names: string[]): Promise<void> {
  const sealed = queries.map((query) => sealQuery(services, query));
  for (let start = 0; start < SEARCHES; start += BATCH) {
    await services.pool.query(
      `WITH q AS (SELECT * FROM unnest($1::text[], $3::text[]) WITH ORDINALITY AS q(query, key, place)),
        s AS (SELECT array_agg(name) OVER (ORDER BY place ROWS 4 PRECEDING) AS offered, place
          FROM unnest($2::text[]) WITH ORDINALITY AS s(name, place))
      INSERT INTO searches (id, at, agent, roles, sealed_query, query_key, origin, offered, confident, chosen)
      SELECT gen_random_uuid(), now() - (${SEARCHES} - n) * interval '2 s', 'agent' || n / 7 % ${AGENTS}, '{}', query, key,
        'search', offered, n % 5 > 0, CASE WHEN n % 20 = 1 THEN offered[2:2] ELSE '{}' END
      FROM generate_series(${start}, ${start + BATCH - 1}) AS n
      JOIN q ON q.place = 1 + n / 5 % ${queries.length} JOIN s ON s.place = 1 + n % ${names.length} ORDER BY n`,
      [sealed.map(({ sealedQuery }) => sealedQuery), names, sealed.map(({ queryKey }) => queryKey)],
    );
  }
  await services.pool.query("ANALYZE searches");
}

async function measure({ admin }: TestServer, path: string): Promise<Row> {
  const timed = async (): Promise<{ ms: number; updating: boolean; total: number }> => {
    const start = performance.now();
    const { body } = await admin("GET", path);
    return { ms: Math.round(performance.now() - start), updating: body.updating, total: body.total };
  };
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  const start = performance.now();
  const early = [await timed()];
  while (early.at(-1)?.updating) {
    await setTimeout(1_000);
    early.push(await timed());
  }
  const seconds = (performance.now() - start) / 1_000;
  const later: number[] = [];
  for (let round = 0; round < ROUNDS; round++) later.push((await timed()).ms);
  later.sort((a, b) => a - b);
  return {
    Route: path,
    Rows: early.at(-1)?.total ?? 0,
    "Median, ms": later[ROUNDS / 2] as number,
    "Slowest, ms": later.at(-1) as number,
    "Slowest while updating, ms": Math.max(...early.map(({ ms }) => ms)),
    "First pass, s": seconds.toFixed(1),
    "Longest stall, ms": Math.round(stalls.max / 1e6),
  };
}

const [folder] = process.argv.slice(2);
if (!folder)
  throw new Error("Name the folder of data sets: node --import tsx bench/demand/speed.ts <folder>");
const sets = readDataSets(folder, "dev.jsonl");
const taught = sets.filter(({ hasExamples }) => hasExamples).flatMap(({ skills }) => skills);
const plain = sets.filter(({ hasExamples }) => !hasExamples);
const others = plain
  .flatMap(({ skills }) => skills)
  .filter(({ name }) => !taught.some((one) => one.name === name));

const server = await startTestServer({
  SKILLYARD_EMBEDDING_MODEL: process.env.SKILLYARD_EMBEDDING_MODEL ?? "none",
  HF_ENDPOINT: process.env.HF_ENDPOINT ?? "",
});
try {
  for (let at = 0; at < AGENTS; at++) await server.agent(`agent${at}`);
  const names = await loadSkills(server.services, [...taught, ...sample(others, SKILLS - taught.length)]);
  const queries = plain.flatMap((set) => set.queries.map(({ query }) => query.slice(0, 2_000)));
  await storeSearches(server, queries, names);
  const rows = [await measure(server, "/overlap"), await measure(server, "/demand")];
  // With nothing published, no request is dropped as met, and the grouping has the most to do.
  await loadSkills(server.services, []);
  rows.push({ ...(await measure(server, "/demand")), Route: "/demand, none met" });
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model}, model ${server.services.search.status().model}`,
  );
  printTable(`${names.length} skills and ${SEARCHES} searches`, rows);
} finally {
  await server.close();
}
