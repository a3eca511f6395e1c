import { randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { access, constants, link, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, StartupError } from "./startup-error";
import { makeFolderDurably, syncToDisk } from "./write-durably";

export async function prepareDataFolder(folder: string): Promise<void> {
  try {
    await makeFolderDurably(folder);
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new StartupError(
      `Cannot use ${folder} as the data folder (${codeOf(error)}). Set SKILLYARD_DATA_DIR to a folder that you can write to.`,
    );
  }
}

/** The secret kept in the data folder, generated on first use. */
export async function storedSecret(folder: string): Promise<string> {
  const file = join(folder, "secret");
  if (!existsSync(file)) {
    await generateSecret(file);
    // Whatever is encrypted under it is lost with it.
    await syncToDisk(folder);
  }
  const secret = (await readFile(file, "utf8")).trim();
  if (!secret) throw new StartupError(`${file} is empty. Restore it from a backup, or set SKILLYARD_SECRET.`);
  return secret;
}

/** A link appears whole and never replaces a file, so two replicas that start together get one secret. */
async function generateSecret(file: string): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  await writeFile(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
  try {
    await link(draft, file);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  } finally {
    await rm(draft);
  }
}

/** The secret before the present one, while a rotation is not finished. */
export async function storedPreviousSecret(folder: string): Promise<string | undefined> {
  const file = join(folder, "secret.previous");
  return existsSync(file) ? (await readFile(file, "utf8")).trim() : undefined;
}

/** The next start, or `storedSecret`, then generates a new secret. */
export async function beginRotation(folder: string): Promise<void> {
  if (!(await storedPreviousSecret(folder)))
    await rename(join(folder, "secret"), join(folder, "secret.previous"));
}

/** The old secret is kept aside, since the backups so far need it. Gives its file. */
export async function finishRotation(folder: string, at: Date): Promise<string> {
  const retired = join(folder, `secret.retired-${at.toISOString().replaceAll(":", "")}`);
  await rename(join(folder, "secret.previous"), retired);
  await syncToDisk(folder);
  return retired;
}
