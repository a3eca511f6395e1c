import { randomUUID } from "node:crypto";
import type { User } from "@/lib/access/users/user";
import { FolderInUse } from "@/lib/platform/database/embedded-postgres";
import { openPlatform } from "@/lib/platform/open-platform";
import { hostConfig, requireDatabase } from "./host-config";
import { askServer } from "./host-socket";
import { type Reset, resetByEmail } from "./reset-by-email";

/** Whoever can open the database needs no token. */
export async function resetOnHost(reset: Reset): Promise<User> {
  // A reset uses no secret, and with none given one would be stored.
  const config = hostConfig({ SKILLYARD_SECRET: randomUUID() });
  await requireDatabase(config);
  const platform = await openPlatform(config).catch((error: unknown) => {
    if (error instanceof FolderInUse) return undefined;
    throw error;
  });
  if (!platform) return askServer(config.dataDir, { job: "reset", ...reset });
  return resetByEmail(platform, reset).finally(platform.close);
}
