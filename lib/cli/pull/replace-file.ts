import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** The file appears whole, keeps its mode, and is left untouched if it has these bytes. A link is replaced, not followed. */
export async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const present = await stat(path).catch(() => undefined);
  if (present?.size === bytes.length && (await readFile(path)).equals(bytes)) return;
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}`);
  try {
    await writeFile(draft, bytes, { flag: "wx", mode: present?.mode });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
