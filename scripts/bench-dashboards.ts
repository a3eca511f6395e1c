// Dashboard queries at 1 and 10 million calls. Given a Postgres URL, it keeps its databases there for the next run.
import { emptyFolder } from "./database/empty-folder";
import { runProgram } from "./run-program";
import { startPostgres } from "./testing/start-postgres";

if (!(await runProgram("tsx", ["scripts/build.ts", "--no-console"]))) process.exit(1);
// These need the generated client.
const { prepareDatabase } = await import("@/bench/dashboards/prepare-database");
const { timeQueries } = await import("@/bench/dashboards/time-queries");

const [url] = process.argv.slice(2);
const postgres = url ? { url, stop: (): void => {} } : await startPostgres();
const folder = await emptyFolder();
try {
  const sizes = await Promise.all(
    [1_000_000, 10_000_000].map(async (calls) => ({
      calls,
      env: await prepareDatabase(postgres.url, folder.path, calls),
    })),
  );
  process.exitCode = (await timeQueries(sizes)) ? 0 : 1;
} finally {
  postgres.stop();
  await folder.remove();
}
