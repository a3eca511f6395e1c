import type { IncomingMessage, ServerResponse } from "node:http";
import { SMALL_BYTES, tooBusy } from "@/lib/platform/load";
import type { Platform } from "@/lib/platform/platform";
import { databaseAway } from "@/lib/platform/refusal";

/** Refuses, before its body is read, a request that could not be recorded or held. `maxBytes` is its route's limit. */
export function admit(
  { load, isDatabaseAway }: Platform,
  request: IncomingMessage,
  response: ServerResponse,
  maxBytes: number,
): void {
  if (isDatabaseAway()) throw databaseAway();
  const { "content-length": declared = 0, "transfer-encoding": isChunked } = request.headers;
  if (isChunked ? false : Number(declared) <= SMALL_BYTES || Number(declared) > maxBytes) return;
  let held = 0;
  let received = 0;
  response.once("close", () => load.bodyBytes.give(held));
  if (!isChunked) {
    if (!load.bodyBytes.take(Number(declared))) throw tooBusy("request bodies in memory");
    held = Number(declared);
    return;
  }
  // A body of unknown length is counted as it comes. Reading it starts in this same turn, so no chunk is missed.
  request.on("data", ({ length }: Buffer) => {
    received += length;
    if (received <= SMALL_BYTES || received > maxBytes || response.writableEnded) return;
    if (load.bodyBytes.take(length)) held += length;
    else request.emit("error", tooBusy("request bodies in memory"));
  });
}
