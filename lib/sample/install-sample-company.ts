import { existsSync } from "node:fs";
import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { systemActor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { saveConnection } from "@/lib/connectors/save-connection";
import type { ConnectorServices } from "@/lib/connectors/services";
import { isRefusal } from "@/lib/platform/refusal";
import { type Setting, writeSetting } from "@/lib/platform/settings";

/** Relative, so that it moves with the data folder. */
const FILES_ROOT = "sample-files";

const INSTALLED: Setting<boolean> = { key: "sample_company_installed", schema: z.boolean().default(false) };

/**
 * Makes the connections that the bundled skills use, if the skills folder has `_sample`. It acts once, so that
 * an admin's later edit or removal stands. The database starts, and is seeded, on its first query.
 */
export async function installSampleCompany(services: ConnectorServices): Promise<void> {
  const { skillsDir, dataDir } = services.config;
  const source = join(skillsDir, "_sample");
  if (services.settings.get(INSTALLED) || !existsSync(source)) return;

  const seed = await readFile(join(source, "seed.sql"), "utf8");
  await cp(join(source, "files"), join(dataDir, FILES_ROOT), { recursive: true, force: false });

  const actor = systemActor("sample company");
  const connections = {
    sample_db: { type: "sql", embedded: true, seed, read_only: false, row_limit: 500 },
    sample_files: { type: "files", root: FILES_ROOT, read_only: false },
    sample_mail: { type: "email", transport: "outbox", from: "assistant@larkfield.example" },
  };
  for (const [name, settings] of Object.entries(connections)) {
    await saveConnection(services, actor, { name, settings, create_only: true }).catch((error: unknown) => {
      // An admin, or a replica that started at the same moment, has taken the name.
      if (!(isRefusal(error) && error.status === 412)) throw error;
    });
  }
  await commitChange(services, actor, "settings", async ({ tx, audit }) => {
    await writeSetting(tx, INSTALLED, true);
    audit({ action: "sample.installed", subject: "sample company" });
  });
}
