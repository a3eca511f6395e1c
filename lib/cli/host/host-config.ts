import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Pool } from "pg";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { type Config, loadConfig } from "@/lib/platform/config";
import { codeOf } from "@/lib/platform/startup-error";

/** The server's database and secrets, for a command that runs on its host. */
export function hostConfig(more: Record<string, string> = {}): Config {
  const { DATABASE_URL, SKILLYARD_DATA_DIR, SKILLYARD_SECRET, SKILLYARD_PREVIOUS_SECRET } = process.env;
  return loadConfig({
    DATABASE_URL,
    SKILLYARD_DATA_DIR,
    SKILLYARD_SECRET,
    SKILLYARD_PREVIOUS_SECRET,
    SKILLYARD_LOG_LEVEL: "silent",
    ...more,
  });
}

/** Opening a folder that has no database would make one. */
export async function requireDatabase({ databaseUrl, dataDir }: Config): Promise<void> {
  if (databaseUrl) return;
  const { uid } = await stat(join(dataDir, "database", "pgdata")).catch((error: unknown) => {
    const message = `No database can be read in ${dataDir} (${codeOf(error)}). Run this as the server's user, with its SKILLYARD_DATA_DIR or DATABASE_URL.`;
    throw new CommandError(EXIT.failed, message);
  });
  // Under sudo, it would leave files there that the server cannot open.
  if (uid !== process.getuid?.())
    throw new CommandError(
      EXIT.failed,
      `The database in ${dataDir} belongs to the user with id ${uid}. Run this as that user.`,
    );
}

/** Every server keeps one connection open under this name. Call it first, before this process has opened its own. */
export async function requireNoServer(pool: Pool): Promise<void> {
  const { rowCount } = await pool.query(
    `SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'skillyard'
     AND backend_start < (SELECT backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid())`,
  );
  if (rowCount)
    throw new CommandError(
      EXIT.failed,
      "A Skillyard is using this database. Stop every replica first. Nothing was changed.",
    );
}
