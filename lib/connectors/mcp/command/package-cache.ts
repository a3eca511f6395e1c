import { lstat, lutimes, mkdir, mkdtemp, readdir, readlink, realpath, rm, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { noop, Semaphore } from "es-toolkit";
import type { Config } from "@/lib/platform/config";
import { DAY_MS } from "@/lib/platform/time-range";
import type { Confinement } from "@/lib/processes/confinement";
import { keyOf } from "@/lib/processes/key-of";
import { installOrder } from "./install-order";
import type { Journal } from "./journal";
import type { Order } from "./read-command";

const FETCHES_AT_ONCE = 2;
const KEPT_UNUSED_MS = 30 * DAY_MS;

/**
 * The packages of commands, in a folder that replicas may share. Each order is installed where it will stay, since
 * its scripts name their path. It counts once a link, named by its key, leads to it.
 */
export class PackageCache {
  readonly #config: Config;
  readonly #confinement: Confinement;
  readonly #root: string;
  readonly #fetches = new Map<string, Promise<string>>();
  readonly #turns = new Semaphore(FETCHES_AT_ONCE);

  constructor(config: Config, confinement: Confinement) {
    this.#config = config;
    this.#confinement = confinement;
    this.#root = join(config.processes.cacheDir, "mcp");
  }

  async get(order: Order, journal: Journal, onFetch: () => void): Promise<string> {
    const { tag, path } = await this.#confinement.python();
    const runtime =
      order.manager === "npm" ? [process.versions.modules, process.platform, process.arch] : [tag, path];
    const link = join(this.#root, keyOf([order, runtime]));
    const found = await realpath(link).catch(noop);
    if (found) {
      await lutimes(link, new Date(), new Date()).catch(noop);
      return found;
    }
    onFetch();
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
      await realpath(link).catch(() => rm(link, { force: true }));
      await symlink(basename(folder), link);
      await this.#sweep().catch(noop);
      return folder;
    } catch (error) {
      await rm(folder, { recursive: true, force: true }).catch(noop);
      // Another replica may have got there first.
      return await realpath(link).catch(() => Promise.reject(error));
    } finally {
      this.#turns.release();
    }
  }

  /** Removes what has long not been started, and what killed fetches left. A link sorts before its folder. */
  async #sweep(): Promise<void> {
    for (const name of (await readdir(this.#root)).sort()) {
      const [key = "", suffix] = name.split(".");
      if (suffix && (await readlink(join(this.#root, key)).catch(noop)) === name) continue;
      const path = join(this.#root, name);
      if (Date.now() - (await lstat(path)).mtimeMs > (suffix ? DAY_MS : KEPT_UNUSED_MS))
        await rm(path, { recursive: true, force: true });
    }
  }
}
