import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const LONGEST_PARENT = 60;

/** A private folder whose path leaves room for a Unix socket's name, which may be only about 100 bytes in all. */
export function makeSocketFolder(purpose: string): Promise<string> {
  const parent = Buffer.byteLength(tmpdir()) <= LONGEST_PARENT ? tmpdir() : "/tmp";
  return mkdtemp(join(parent, `skillyard-${purpose}-`));
}
