import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { User } from "@/lib/access/users/user";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { loadConfig } from "@/lib/platform/config";
import { FolderInUse } from "@/lib/platform/database/embedded-postgres";
import { openPlatform } from "@/lib/platform/open-platform";
import { codeOf } from "@/lib/platform/startup-error";
import { type Reset, resetByEmail } from "./reset-by-email";
import { askForReset } from "./reset-socket";

/** Opening a folder that has no database would make one. */
async function requireDatabase(dataDir: string): Promise<void> {
  const { uid } = await stat(join(dataDir, "database", "pgdata")).catch((error: unknown) => {
    const message = `No database can be read in ${dataDir} (${codeOf(error)}). Run this as the server's user, with its SKILLYARD_DATA_DIR or DATABASE_URL, or give --url and --token.`;
    throw new CommandError(EXIT.failed, message);
  });
  // Under sudo, it would leave files there that the server cannot open.
  if (uid !== process.getuid?.())
    throw new CommandError(
      EXIT.failed,
      `The database in ${dataDir} belongs to the user with id ${uid}. Run this as that user.`,
    );
}

/** Whoever can open the database needs no token. */
export async function resetOnHost(reset: Reset): Promise<User> {
  const { DATABASE_URL, SKILLYARD_DATA_DIR } = process.env;
  // A reset uses no secret, and with none given one would be stored.
  const config = loadConfig({
    DATABASE_URL,
    SKILLYARD_DATA_DIR,
    SKILLYARD_SECRET: randomUUID(),
    SKILLYARD_LOG_LEVEL: "silent",
  });
  if (!config.databaseUrl) await requireDatabase(config.dataDir);
  const platform = await openPlatform(config).catch((error: unknown) => {
    if (error instanceof FolderInUse) return undefined;
    throw error;
  });
  if (!platform) return askForReset(config.dataDir, reset);
  return resetByEmail(platform, reset).finally(platform.close);
}
