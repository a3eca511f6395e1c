import { setImmediate as nextTurn } from "node:timers/promises";
import { Refusal } from "@/lib/platform/refusal";
import { shorten, storable } from "@/lib/platform/text";
import { type ImportEntry, type ImportReading, MAX_IMPORT_ENTRIES, type Rejection } from "./entry";

const ENTRIES_PER_TURN = 50;

export function checkCount(count: number): void {
  if (count <= MAX_IMPORT_ENTRIES) return;
  const limit = MAX_IMPORT_ENTRIES.toLocaleString("en");
  throw new Refusal(413, `One import takes at most ${limit} skills. Split it.`);
}

/** Adds what was read to a reading. Calls are served in between. */
export async function collect(
  reading: ImportReading,
  read: ImportEntry | Rejection,
  origin: string,
): Promise<void> {
  if ("document" in read) reading.entries.push({ ...read, origin: storable(shorten(origin, 1_000)) });
  else reading.rejected.push(read);
  const count = reading.entries.length + reading.rejected.length;
  checkCount(count);
  if (count % ENTRIES_PER_TURN === 0) await nextTurn();
}
