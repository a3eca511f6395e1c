import { messageOf } from "@/lib/platform/failure";
import type { ImportEntry, Rejection } from "./entry";
import { readListed } from "./read-tool";

function readLine(line: string, source: string): ImportEntry | Rejection {
  let raw: unknown;
  try {
    raw = JSON.parse(line);
  } catch (error) {
    return {
      source,
      message: `Each line must be one whole tool or skill document in JSON. ${messageOf(error)}.`,
    };
  }
  return readListed(raw, source);
}

/** One skill document to a line. It reads a line only when asked, so that a caller can pause or stop. */
export function* readJsonLines(text: string, filename: string): Generator<ImportEntry | Rejection> {
  let number = 0;
  for (const [line] of text.matchAll(/[^\r\n]*(?:\r*\n|\r|$)/g)) {
    number += 1;
    if (line.trim()) yield readLine(line.trim(), `${filename}, line ${number}`);
  }
}
