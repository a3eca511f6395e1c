import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export type ScratchFolder = { path: string; remove(): Promise<void> };

export async function emptyFolder(parent: string = tmpdir()): Promise<ScratchFolder> {
  const path = await mkdtemp(join(parent, "skillyard-scratch-"));
  // A database is over a thousand files, and a promise for each adds up.
  return { path, remove: async () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}
