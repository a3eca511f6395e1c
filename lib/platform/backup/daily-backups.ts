import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { startPeriodic } from "@/lib/platform/periodic";
import type { Platform } from "@/lib/platform/platform";
import { DRAFT_ENDING } from "@/lib/platform/write-durably";
import { writeBackup } from "./write-backup";

export const KEPT_BACKUPS = 7;
const CHECK_MS = 60_000;
const DAILY = /^daily-\d{4}-\d\d-\d\d\.jsonl\.gz$/;

function todaysBackup({ config, now }: Platform): { folder: string; name: string } {
  return {
    folder: join(config.dataDir, "backups"),
    name: `daily-${now().toISOString().slice(0, 10)}.jsonl.gz`,
  };
}

/** Makes this UTC day's backup, unless it is there, and only then deletes the oldest. */
export async function backUpIfDue(platform: Platform): Promise<void> {
  const { folder, name } = todaysBackup(platform);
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
  return startPeriodic(platform, {
    name: "The daily backup",
    everyMs: CHECK_MS,
    // A backup holds the one connection, which a start needs.
    firstPauseMs: CHECK_MS,
    hasWork: () => {
      const { folder, name } = todaysBackup(platform);
      return !existsSync(join(folder, name));
    },
    run: () => backUpIfDue(platform),
  });
}
