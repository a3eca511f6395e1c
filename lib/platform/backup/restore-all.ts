import { v7 as uuid } from "uuid";
import type { Migration } from "@/lib/platform/database/migrate";
import type { Platform } from "@/lib/platform/platform";
import { StartupError } from "@/lib/platform/startup-error";
import { type Ended, endUnfinished } from "./end-unfinished";
import { openEntry } from "./file-entry";
import { type BackupSummary, secretId } from "./format";
import { type Revoked, rememberAccess } from "./keep-revoked";
import { readBackup } from "./read-backup";
import { restoreBackup } from "./restore-backup";
import { StagedFiles } from "./staged-files";

export type Restored = BackupSummary & {
  secret_matches: boolean;
  ended: Ended;
  /** Missing when no earlier state of this installation was there to tell. */
  kept_revoked?: Revoked;
  /** Holds the files that the backup's replaced. */
  replaced?: string;
};

const AUDIT = `
INSERT INTO audit_events (id, at, actor_kind, actor_name, action, subject, after)
VALUES ($1, $2, 'system', 'skillyard restore', 'backup.restored', 'database', $3)`;

/** Restores the rows and the files, both or neither, and ends whatever must not come back to life. */
export async function restoreAll(
  { pool, vault, config, now }: Pick<Platform, "pool" | "vault" | "config" | "now">,
  migrations: Migration[],
  path: string,
  replace: boolean,
): Promise<Restored> {
  const at = now();
  const { header } = await readBackup(path);
  const secret_matches = [vault, vault.previous ?? vault].map(secretId).includes(header.secret_id);
  const files = new StagedFiles(config.dataDir, at);
  let keepRevoked: Awaited<ReturnType<typeof rememberAccess>>;
  let outcome: Pick<Restored, "ended" | "kept_revoked"> | undefined;
  try {
    const { rows } = await restoreBackup(pool, migrations, path, {
      replace,
      beforeErasing: async (client) => {
        await files.clearEarlierStages();
        keepRevoked = await rememberAccess(client);
      },
      onFileLine: async (mark, sealed) => {
        if (!secret_matches) return;
        const entry = await openEntry(vault, mark, sealed);
        if (!entry) throw new StartupError(`${path} is not a whole Skillyard backup: a file is damaged.`);
        await files.add(entry);
      },
      beforeCommit: async (client) => {
        outcome = { kept_revoked: await keepRevoked?.(), ended: await endUnfinished(client, at) };
        const after = { as_of: header.created_at, folders: files.places, ...outcome };
        await client.query(AUDIT, [uuid(), at, JSON.stringify(after)]);
        await files.putInPlace();
      },
    });
    const { places: folders, replaced } = files;
    return {
      created_at: header.created_at,
      rows,
      folders,
      secret_matches,
      replaced,
      ...(outcome as Pick<Restored, "ended">),
    };
  } catch (error) {
    await files.undo();
    throw error;
  } finally {
    await files.clearStage();
  }
}
