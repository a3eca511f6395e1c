import { setImmediate as nextTurn } from "node:timers/promises";
import { Refusal } from "@/lib/platform/refusal";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import { type ImportEntry, type ImportReading, MAX_IMPORT_ENTRIES, type Rejection } from "./entry";

/** By the clock, since one entry may take a thousand times as long as another. */
const TURN_MS = 10;

let turnBegan = 0;

export function checkCount(count: number): void {
  if (count <= MAX_IMPORT_ENTRIES) return;
  const limit = MAX_IMPORT_ENTRIES.toLocaleString("en");
  throw new Refusal(413, "import.too_many_skills", { limit });
}

/** Adds what was read to a reading. Calls are served in between. */
export async function collect(
  reading: ImportReading,
  read: ImportEntry | Rejection,
  origin: string,
): Promise<void> {
  if ("document" in read) reading.entries.push({ ...read, origin: storable(shorten(origin, 1_000)) });
  else reading.rejected.push(read);
  checkCount(reading.entries.length + reading.rejected.length);
  if (performance.now() - turnBegan < TURN_MS) return;
  await nextTurn();
  turnBegan = performance.now();
}
