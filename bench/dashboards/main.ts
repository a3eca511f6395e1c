// Dashboard queries at 1 and 10 million calls. Given a Postgres URL, it keeps its databases there for the next run.
import { emptyFolder } from "@/tooling/empty-folder";
import { runProgram } from "@/tooling/run-program";
import { startPostgres } from "@/tooling/start-postgres";

if (!(await runProgram("tsx", ["scripts/build.ts", "--no-console"]))) process.exit(1);
// These need the generated client.
const { prepareDatabase } = await import("./prepare-database");
const { timeQueries } = await import("./time-queries");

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
