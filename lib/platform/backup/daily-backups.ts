import { existsSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { freeBytes, RESERVE_BYTES } from "@/lib/platform/disk-room";
import { startPeriodic } from "@/lib/platform/periodic";
import type { Platform } from "@/lib/platform/platform";
import { DRAFT_ENDING, makeFolderDurably } from "@/lib/platform/write-durably";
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
  await makeFolderDurably(folder);
  const present = await readdir(folder);
  if (present.includes(name)) return;
  const remove = (names: string[]): Promise<unknown> =>
    Promise.all(names.map((each) => rm(join(folder, each), { force: true })));
  await remove(present.filter((each) => each.startsWith("daily-") && each.endsWith(DRAFT_ENDING)));
  const earlier = present
    .filter((each) => DAILY.test(each))
    .sort()
    .reverse();
  // Filling the disk would stop the service that it is there to protect.
  const lastSize = earlier[0] ? (await stat(join(folder, earlier[0]))).size : 0;
  if ((await freeBytes(folder)) < 2 * (lastSize + RESERVE_BYTES))
    throw new Error(`There is too little room in ${folder}. Free some, or move older backups away.`);
  const { rows } = await writeBackup(platform, join(folder, name));
  platform.log.info({ file: join(folder, name), rows }, "Backed up the embedded database");
  await remove(earlier.slice(KEPT_BACKUPS - 1));
}

/** The way back from a mistake or from damaged files, for a database that nobody else backs up. Gives the function that stops it. */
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
