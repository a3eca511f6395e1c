import { existsSync } from "node:fs";
import { appendFile, chmod, mkdir, readdir, rename, rm, symlink, utimes, writeFile } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { codeOf, StartupError } from "@/lib/platform/startup-error";
import { makeFolderDurably, syncToDisk, syncTree } from "@/lib/platform/write-durably";
import type { FileEntry } from "./file-entry";
import { isBackedUp, unlessGone } from "./find-places";

const PERMISSIONS = 0o777;

type EntryOf<Kind> = Extract<FileEntry, { kind: Kind }>;

function syncMove(from: string, to: string): Promise<unknown> {
  return Promise.all([syncToDisk(dirname(from)), syncToDisk(dirname(to))]);
}

/** A backup's files, unpacked beside the real ones. What they replace is moved aside, and never deleted. */
export class StagedFiles {
  readonly #dataDir: string;
  readonly #stage: string;
  readonly #aside: string;
  /** For each place, by path: what is done only once all is unpacked. */
  readonly #places = new Map<string, Map<string, EntryOf<"file" | "link">>>();
  readonly #moves: [from: string, to: string][] = [];
  #place = "";
  #file = "";

  constructor(dataDir: string, at: Date) {
    this.#dataDir = dataDir;
    this.#stage = join(dataDir, `restoring-${at.getTime()}`);
    this.#aside = join(dataDir, `replaced-${at.getTime()}`);
  }

  get places(): string[] {
    return [...this.#places.keys()];
  }

  /** The folder that holds what was replaced, if anything was. */
  get replaced(): string | undefined {
    return existsSync(this.#aside) ? this.#aside : undefined;
  }

  async add(entry: FileEntry): Promise<void> {
    if (entry.kind === "bytes") return appendFile(this.#file, entry.bytes);
    if (entry.kind === "place") return this.#beginPlace(entry.path);
    const path = join(this.#place, entry.path);
    const later = this.#places.get(this.#place);
    if (!later || !(path + sep).startsWith(this.#place + sep)) throw misplaced(path);
    const staged = join(this.#stage, path);
    if (entry.kind === "folder") {
      await mkdir(staged, { recursive: true });
      return chmod(staged, (entry.mode & PERMISSIONS) | 0o700);
    }
    later.set(staged, entry);
    if (entry.kind === "link") return;
    this.#file = staged;
    await writeFile(staged, "", { mode: 0o600 });
  }

  async putInPlace(): Promise<void> {
    if (this.#places.size === 0) return;
    await this.#finish();
    for (const place of this.places) {
      const real = join(this.#dataDir, place);
      if (existsSync(real)) await this.#move(real, join(this.#aside, place));
      await this.#move(join(this.#stage, place), real);
    }
  }

  async undo(): Promise<void> {
    for (const [from, to] of this.#moves.splice(0).reverse()) {
      await rename(to, from);
      await syncMove(to, from);
    }
    await rm(this.#aside, { recursive: true, force: true });
  }

  /** A restore that was killed leaves its files unpacked. Call it under the lock that keeps other restores out. */
  async clearEarlierStages(): Promise<void> {
    for (const name of (await readdir(this.#dataDir).catch(unlessGone)) ?? [])
      if (/^restoring-\d+$/.test(name)) await rm(join(this.#dataDir, name), { recursive: true, force: true });
  }

  async clearStage(): Promise<void> {
    await rm(this.#stage, { recursive: true, force: true });
  }

  async #beginPlace(place: string): Promise<void> {
    if (!isBackedUp(place)) throw misplaced(place);
    this.#place = place;
    this.#places.set(place, new Map());
    await rm(join(this.#stage, place), { recursive: true, force: true });
    await mkdir(join(this.#stage, place), { recursive: true, mode: 0o700 });
  }

  /** Links come last, so that nothing is written through one. */
  async #finish(): Promise<void> {
    const entries = [...this.#places.values()].flatMap((later) => [...later]);
    for (const [path, entry] of entries) {
      if (entry.kind !== "file") continue;
      await chmod(path, (entry.mode & PERMISSIONS) | 0o400);
      await utimes(path, new Date(), new Date(entry.modified));
    }
    await syncTree(this.#stage);
    for (const [path, entry] of entries) {
      if (entry.kind !== "link") continue;
      await symlink(entry.target, path);
      await syncToDisk(dirname(path));
    }
  }

  async #move(from: string, to: string): Promise<void> {
    try {
      await makeFolderDurably(dirname(to));
      await rename(from, to);
    } catch (error) {
      throw new StartupError(
        `Cannot move ${from} to ${to} (${codeOf(error)}), so nothing was restored. Unmount or move what is in the way, or restore into another data folder.`,
      );
    }
    this.#moves.push([from, to]);
    await syncMove(from, to);
  }
}

function misplaced(path: string): StartupError {
  return new StartupError(
    `The backup has a file that belongs to no connection (${path}). Nothing was restored.`,
  );
}
