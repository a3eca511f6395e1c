import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import {
  lstat,
  lutimes,
  mkdir,
  readdir,
  readFile,
  readlink,
  rename,
  rm,
  stat,
  symlink,
  writeFile,
} from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { noop } from "es-toolkit";
import { PACKAGE_LIMITS } from "./limits";

/** A virtual environment that holds one lock's packages and no others. Programs only read it. */
export type Environment = { folder: string; python: string };

const HOUR_MS = 3_600_000;
const OWN_NAME = /^[0-9a-f]{32}(\.lock)?(\.[0-9a-f]{8})?$/;

function environmentAt(folder: string): Environment {
  return { folder, python: join(folder, "bin", "python") };
}

/**
 * The folder of environments, which several processes may share. Each is built where it will stay, since its
 * scripts name its path. It counts once a link, named by its key, leads to it.
 */
export class Shelf {
  readonly #root: string;
  readonly #touched = new Map<string, number>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Asks the disk each time, since a cache may be emptied at any moment. */
  find(key: string): Environment | undefined {
    const link = join(this.#root, key);
    if (!existsSync(environmentAt(link).python)) return undefined;
    const now = new Date();
    if (now.getTime() - (this.#touched.get(key) ?? 0) > HOUR_MS) {
      this.#touched.set(key, now.getTime());
      lutimes(link, now, now).catch(noop);
    }
    return environmentAt(realpathSync.native(link));
  }

  async build(
    key: string,
    python: string,
    fill?: (environment: Environment) => Promise<unknown>,
  ): Promise<Environment> {
    await mkdir(this.#root, { recursive: true });
    const link = join(realpathSync(this.#root), key);
    const built = environmentAt(`${link}.${randomUUID().slice(0, 8)}`);
    try {
      await promisify(execFile)(python, ["-I", "-m", "venv", "--without-pip", built.folder]);
      await fill?.(built);
      if (await readlink(link).then(() => !this.find(key), noop)) await rm(link, { force: true });
      await symlink(basename(built.folder), link);
      return built;
    } catch (error) {
      await rm(built.folder, { recursive: true, force: true }).catch(noop);
      // Another process may have got there first.
      return this.find(key) ?? Promise.reject(error);
    }
  }

  /** The lock that was last resolved under a key. */
  async recall(key: string): Promise<{ lock: string; ageMs: number } | undefined> {
    const file = join(this.#root, `${key}.lock`);
    return Promise.all([readFile(file, "utf8"), stat(file)]).then(
      ([lock, { mtimeMs }]) => ({ lock, ageMs: Date.now() - mtimeMs }),
      () => undefined,
    );
  }

  async remember(key: string, lock: string): Promise<void> {
    const file = join(this.#root, `${key}.lock`);
    const draft = `${file}.${randomUUID().slice(0, 8)}`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, lock);
    await rename(draft, file);
  }

  /** Removes what has long been unused, and what killed installs left behind. */
  async sweep(): Promise<void> {
    const names = (await readdir(this.#root).catch(() => [])).filter((name) => OWN_NAME.test(name));
    // A link sorts before its folder, so that it never leads to half of one.
    for (const name of names.sort()) {
      const path = join(this.#root, name);
      const [, link] = /^(.+)\.[0-9a-f]{8}$/.exec(path) ?? [];
      if (link && (await readlink(link).catch(noop)) === name) continue;
      const keptMs = link ? HOUR_MS : PACKAGE_LIMITS.unusedDays * 24 * HOUR_MS;
      const changed = await lstat(path).catch(noop);
      if (changed && Date.now() - changed.mtimeMs > keptMs) await rm(path, { recursive: true, force: true });
    }
  }
}
