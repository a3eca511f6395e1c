import { Mutex } from "es-toolkit/promise";

// Next loads a module several times, and the console's reload must wait for the server's watcher.
const LOADING = Symbol.for("skillyard.folder-loading");

const holder = globalThis as { [LOADING]?: Mutex };

/** Loads take turns. A slow one would otherwise put its older files back over a later one's. */
export async function inTurn(load: () => Promise<void>): Promise<void> {
  holder[LOADING] ??= new Mutex();
  const mutex = holder[LOADING];
  await mutex.acquire();
  try {
    await load();
  } finally {
    mutex.release();
  }
}
