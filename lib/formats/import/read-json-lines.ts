import { setImmediate as nextTurn } from "node:timers/promises";
import { parseJson } from "@/lib/formats/folder/parse-json";
import { readJson } from "@/lib/platform/exact-json";
import { messageOf } from "@/lib/platform/failure";
import { type Json, nestsDeeperThan } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import type { ImportEntry, Rejection } from "./entry";
import { MAX_NESTING } from "./limits";
import { MAX_FORGIVEN_JSON, withWrittenNumbers } from "./parse-data";
import { readListed } from "./read-tool";

const LINES_PER_TURN = 10_000;

function parseLine(text: string, source: string): Json {
  try {
    return readJson(text);
  } catch (error) {
    // As in any JSON file, a comma before a closing bracket passes.
    if (text.length > MAX_FORGIVEN_JSON || !/,\s?[\]}]/.test(text)) throw error;
    try {
      return parseJson(text, source);
    } catch {
      throw error;
    }
  }
}

function readLine(line: string, source: string): ImportEntry | Rejection {
  let raw: unknown;
  try {
    // Lines that were copied out of a list keep its commas.
    const text = line.replace(/,$/, "");
    raw = parseLine(text, source);
    if (!nestsDeeperThan(raw as Json, MAX_NESTING)) raw = withWrittenNumbers(raw as Json, text, source);
  } catch (error) {
    return {
      source,
      ...say("import.bad_line", { reason: messageOf(error) }),
    };
  }
  return readListed(raw, source);
}

/** One tool or skill document to a line. It reads a line only when asked, so that a caller can pause or stop. */
export async function* readJsonLines(
  text: string,
  filename: string,
): AsyncGenerator<ImportEntry | Rejection> {
  let number = 0;
  for (const [line] of text.matchAll(/[^\n]*(?:\n|$)/g)) {
    if (++number % LINES_PER_TURN === 0) await nextTurn();
    if (!/^(\/\/|#|$)/.test(line.trim())) yield readLine(line.trim(), `${filename}, line ${number}`);
  }
}
