import { randomBytes } from "node:crypto";
import { access, constants, rm, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** Two of the database's log files, which is enough to record the calls under way. */
export const RESERVE_BYTES = 32 * 2 ** 20;

const BLOCK_BYTES = 2 ** 20;

/** What the file system says is left for this user. None, in a folder that cannot be written to. */
export async function freeBytes(folder: string): Promise<number> {
  try {
    await access(folder, constants.W_OK);
    const { bavail, bsize, blocks } = await statfs(folder);
    // Some network and virtual file systems give no sizes.
    return blocks === 0 ? Number.POSITIVE_INFINITY : bavail * bsize;
  } catch {
    return 0;
  }
}

/** Tries it, since a quota or a failing disk does not show in the free space. */
export async function takesWrites(folder: string): Promise<boolean> {
  if ((await freeBytes(folder)) < RESERVE_BYTES) return false;
  const probe = join(folder, "room.probe");
  // Random, or a file system that compresses would find room for it.
  const blocks = Array<Buffer>(RESERVE_BYTES / BLOCK_BYTES).fill(randomBytes(BLOCK_BYTES));
  const [written] = await Promise.allSettled([writeFile(probe, blocks, { mode: 0o600, flush: true })]);
  await Promise.allSettled([rm(probe, { force: true })]);
  return written.status === "fulfilled";
}
