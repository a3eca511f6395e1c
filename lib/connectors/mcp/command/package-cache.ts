import { randomUUID } from "node:crypto";
import {
  lstat,
  lutimes,
  mkdir,
  mkdtemp,
  readdir,
  readlink,
  realpath,
  rename,
  rm,
  stat,
  symlink,
} from "node:fs/promises";
import { basename, join } from "node:path";
import { noop, Semaphore } from "es-toolkit";
import type { Config } from "@/lib/platform/config";
import { toFailure } from "@/lib/platform/failure";
import { inWords } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";
import type { Confinement } from "@/lib/processes/confinement";
import { keyOf } from "@/lib/processes/key-of";
import { installOrder } from "./install-order";
import type { Journal } from "./journal";
import type { Order } from "./read-command";

export const FRESH_MS = DAY_MS;
const FETCHES_AT_ONCE = 2;
const KEPT_UNUSED_MS = 30 * DAY_MS;
const EXACT = { npm: /.@\d+\.\d+\.\d+(-[\w.-]+)?$|#[a-f\d]{40}$/, uv: /==[^*,]+$|@[a-f\d]{40}\b/ };

function isPinned({ manager, packages, locked }: Order): boolean {
  return locked !== undefined || packages.every((each) => EXACT[manager].test(each));
}

/**
 * The packages of commands, in a folder that replicas may share. Each order is installed where it will stay, since
 * its scripts name their path. It counts once a link, named by its key, leads to it. A link's time says when the
 * order was last fetched, and a folder's when it was last used.
 */
export class PackageCache {
  readonly #config: Config;
  readonly #now: () => Date;
  readonly #confinement: Confinement;
  readonly #root: string;
  readonly #fetches = new Map<string, Promise<string>>();
  readonly #turns = new Semaphore(FETCHES_AT_ONCE);

  constructor({ config, now }: Platform, confinement: Confinement) {
    this.#config = config;
    this.#now = now;
    this.#confinement = confinement;
    this.#root = join(config.processes.cacheDir, "mcp");
  }

  async get(order: Order, journal: Journal, onFetch: () => void): Promise<string> {
    const { tag, path } = await this.#confinement.python();
    const runtime =
      order.manager === "npm" ? [process.versions.modules, process.platform, process.arch] : [tag, path];
    const link = join(this.#root, keyOf([order, runtime]));
    const found = await realpath(link).catch(noop);
    if (!found) {
      onFetch();
      return this.#fetchOnce(order, link, journal).catch((error: unknown) =>
        // Another replica may have had more luck.
        realpath(link).catch(() => Promise.reject(error)),
      );
    }
    await this.touch(found);
    if (!isPinned(order) && this.#ageOf(await lstat(link)) >= FRESH_MS) {
      // No call waits for an update, and a registry that is down is not asked again at each start.
      await this.touch(link);
      this.#fetchOnce(order, link, journal).then(
        () => journal.add({ text: inWords("command.updated") }),
        (error: unknown) =>
          journal.add({ text: inWords("command.not_updated", { text: toFailure(error).message }) }),
      );
    }
    return found;
  }

  /** Keeps a folder from being swept. */
  async touch(path: string): Promise<void> {
    await lutimes(path, this.#now(), this.#now()).catch(noop);
  }

  #ageOf({ mtimeMs }: { mtimeMs: number }): number {
    return this.#now().getTime() - mtimeMs;
  }

  #fetchOnce(order: Order, link: string, journal: Journal): Promise<string> {
    const fetch =
      this.#fetches.get(link) ?? this.#fetch(order, link, journal).finally(() => this.#fetches.delete(link));
    this.#fetches.set(link, fetch);
    return fetch;
  }

  async #fetch(order: Order, link: string, journal: Journal): Promise<string> {
    await mkdir(this.#root, { recursive: true });
    const folder = await realpath(await mkdtemp(`${link}.`));
    await this.#turns.acquire();
    try {
      await installOrder({ confinement: this.#confinement, config: this.#config }, order, folder, journal);
      const next = `${link}.${randomUUID()}`;
      await symlink(basename(folder), next);
      await Promise.all([this.touch(folder), this.touch(next)]);
      await rename(next, link);
      await this.#sweep().catch(noop);
      return folder;
    } catch (error) {
      await rm(folder, { recursive: true, force: true }).catch(noop);
      throw error;
    } finally {
      this.#turns.release();
    }
  }

  /** Removes what has long not been used, what updates replaced and what killed fetches left. A link sorts first. */
  async #sweep(): Promise<void> {
    for (const name of (await readdir(this.#root)).sort()) {
      const [key = "", suffix] = name.split(".");
      if (suffix && (await readlink(join(this.#root, key)).catch(noop)) === name) continue;
      const path = join(this.#root, name);
      const found = await stat(path).catch(noop);
      if (!found || this.#ageOf(found) > (suffix ? DAY_MS : KEPT_UNUSED_MS))
        await rm(path, { recursive: true, force: true });
    }
  }
}
