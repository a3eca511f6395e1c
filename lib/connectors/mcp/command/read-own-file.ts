import { constants, open, realpath } from "node:fs/promises";
import { isWithin } from "@/lib/processes/grants";

const MAX_BYTES = 1_000_000;
export const MAX_LOCK_BYTES = 20_000_000;

/** Reads what a confined program may have written. Undefined unless it is a plain, small file within `folders`. */
export async function readOwnFile(
  path: string,
  folders: string[],
  maxBytes = MAX_BYTES,
): Promise<string | undefined> {
  try {
    const real = await realpath(path);
    if (!folders.some((folder) => isWithin(real, folder))) return undefined;
    const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const found = await file.stat();
      return found.isFile() && found.size <= maxBytes ? await file.readFile("utf8") : undefined;
    } finally {
      await file.close();
    }
  } catch {
    return undefined;
  }
}
