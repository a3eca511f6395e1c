import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { beginRotation, finishRotation } from "@/lib/platform/data-folder";
import { openPlatform, openVault } from "@/lib/platform/open-platform";
import { type Resealed, reseal } from "@/lib/platform/reseal";
import { hostConfig, requireDatabase, requireNoServer } from "./host-config";

/** With the secret in the data folder, it makes the new one too. Cut off at any point, it can be run again. */
export async function rotateOnHost(): Promise<Resealed & { retired?: string }> {
  const config = hostConfig();
  const generated = !config.secret;
  if (!generated && !config.previousSecret) {
    const message = "Set SKILLYARD_SECRET to the new secret, and SKILLYARD_PREVIOUS_SECRET to the old one.";
    throw new CommandError(EXIT.usage, message);
  }
  await requireDatabase(config);
  const platform = await openPlatform(config);
  try {
    if (!generated) return await reseal(platform);
    // A running server would go on sealing with the secret that it read at its start.
    if (config.databaseUrl) await requireNoServer(platform.pool);
    await beginRotation(config.dataDir);
    const count = await reseal({ ...platform, vault: await openVault(config) });
    return { ...count, retired: await finishRotation(config.dataDir, platform.now()) };
  } finally {
    await platform.close();
  }
}
