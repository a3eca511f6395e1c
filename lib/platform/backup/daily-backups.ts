import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Platform } from "@/lib/platform/platform";
import { repeat } from "@/lib/platform/repeat";
import { DRAFT_ENDING } from "@/lib/platform/write-durably";
import { writeBackup } from "./write-backup";

export const KEPT_BACKUPS = 7;
const CHECK_MS = 60_000;
const DAILY = /^daily-\d{4}-\d\d-\d\d\.jsonl\.gz$/;

/** Makes this UTC day's backup, unless it is there, and only then deletes the oldest. */
export async function backUpIfDue(platform: Platform): Promise<void> {
  const folder = join(platform.config.dataDir, "backups");
  const name = `daily-${platform.now().toISOString().slice(0, 10)}.jsonl.gz`;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const present = await readdir(folder);
  if (present.includes(name)) return;
  const { rows } = await writeBackup(platform, join(folder, name));
  platform.log.info({ file: join(folder, name), rows }, "Backed up the embedded database");
  const outdated = present
    .filter((each) => DAILY.test(each))
    .sort()
    .reverse()
    .slice(KEPT_BACKUPS - 1);
  const drafts = present.filter((each) => each.startsWith("daily-") && each.endsWith(DRAFT_ENDING));
  for (const each of [...outdated, ...drafts]) await rm(join(folder, each), { force: true });
}

/** The embedded database never syncs to disk, so this is what survives a power cut. Gives the function that stops it. */
export function startDailyBackups(platform: Platform): () => Promise<void> {
  let hasSettled = false;
  return repeat(platform.log, "The daily backup", async () => {
    const isDue = hasSettled;
    // A backup holds the one connection, which a start needs, and one that failed must not be tried again at once.
    hasSettled = false;
    if (isDue) await backUpIfDue(platform);
    hasSettled = true;
    return CHECK_MS;
  });
}
