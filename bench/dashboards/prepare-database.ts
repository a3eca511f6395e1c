import pg from "pg";
import { loadHistory } from "./load-history";

export const TOKEN = "an-admin-token-for-the-dashboard-bench";

/** The variables of a Skillyard whose database holds this many calls. One left by an earlier run is used again. */
export async function prepareDatabase(
  serverUrl: string,
  folder: string,
  calls: number,
): Promise<Record<string, string>> {
  const name = `skillyard_bench_${calls}`;
  const env = {
    PORT: "0",
    DATABASE_URL: new URL(name, serverUrl).href,
    SKILLYARD_DATA_DIR: folder,
    SKILLYARD_SKILLS_DIR: folder,
    SKILLYARD_SECRET: "a-secret-for-the-dashboard-bench-0123456789",
    SKILLYARD_ADMIN_TOKEN: TOKEN,
    SKILLYARD_LOG_LEVEL: "error",
  };
  const client = new pg.Client(serverUrl);
  await client.connect();
  try {
    if ((await client.query("SELECT FROM pg_database WHERE datname = $1", [name])).rowCount) return env;
    await client.query(`CREATE DATABASE ${name}`);
  } finally {
    await client.end();
  }
  console.log(`Loading ${calls.toLocaleString("en")} calls…`);
  await loadHistory(env, calls);
  return env;
}
