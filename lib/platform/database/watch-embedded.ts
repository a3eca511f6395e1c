import type { Logger } from "pino";
import { freeBytes, RESERVE_BYTES } from "@/lib/platform/disk-room";
import type { EmbeddedPostgres } from "./embedded-postgres";

const TICK_MS = 250;
/** Counted in ticks and not in time, so that a pause of the whole machine is never taken for the database's. */
const TICKS_UNTIL_AWAY = 60;
const TICKS_UNTIL_RESTART = 480;

export type EmbeddedWatch = { isAway(): boolean; isDiskFull(): boolean; stop(): void };

type Watched = Pick<EmbeddedPostgres, "isUp" | "cannotWrite" | "signsOfLife" | "restart">;

/**
 * Counts the database as away before the disk is quite full, so that no write starts whose outcome could not be
 * recorded. One that shows no sign of life, not even a read of its files, is in the end started again.
 */
export function watchEmbedded(embedded: Watched, folder: string, log: Logger): EmbeddedWatch {
  let isShortOfRoom = false;
  let wasFull = false;
  let signs = 0;
  let silentTicks = 0;
  const isDiskFull = (): boolean => isShortOfRoom || embedded.cannotWrite();

  async function lookAtDisk(): Promise<void> {
    isShortOfRoom = (await freeBytes(folder)) < RESERVE_BYTES;
    if (isDiskFull() === wasFull) return;
    wasFull = !wasFull;
    if (wasFull) log.error(`The disk of ${folder} is full or read-only. Requests get 503 until it has room.`);
    else log.info("The disk has room again.");
  }

  const timer = setInterval(() => {
    void lookAtDisk();
    silentTicks = embedded.isUp() && embedded.signsOfLife() === signs ? silentTicks + 1 : 0;
    signs = embedded.signsOfLife();
    if (silentTicks === TICKS_UNTIL_AWAY) log.error("The embedded database is silent. Requests get 503.");
    if (silentTicks === TICKS_UNTIL_RESTART) embedded.restart();
  }, TICK_MS).unref();

  return {
    isAway: () => !embedded.isUp() || isDiskFull() || silentTicks >= TICKS_UNTIL_AWAY,
    isDiskFull,
    stop: () => clearInterval(timer),
  };
}
