import type { Json } from "./json";
import { isLongNumber, type LongNumber, readNumber } from "./long-number";

/** A double keeps 15 digits, and exponents of two, for certain. */
export const MAY_BE_LONG = /[\d.]{16}|\d[eE][+-]?\d{3}/;
const AS_TEXT = /"-?(?:[\d.]{16,}|[\d.]+[eE][+-]?\d+)"/;
const LITERAL = /(?<![\w.+"-])-?(?=[\d.]{16}|[\d.]+[eE][+-]?\d{3})\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;

/**
 * Starts the text that stands for a long number where only plain JSON passes, as into the sandbox.
 * It is random, so that nobody's text can pose as a number.
 */
export const NUMBER_MARK = `~${crypto.getRandomValues(new Uint32Array(4)).join("")}~`;
const MARKED = new RegExp(`"${NUMBER_MARK}(-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?)"`, "g");
const IS_MARKED = new RegExp(`^${MARKED.source.slice(1, -1)}$`);

/** Where the string that opens at `opening` ends. */
export function closingQuote(text: string, opening: number): number {
  let quote = opening;
  let slashes: number;
  do {
    quote = text.indexOf('"', quote + 1);
    slashes = 0;
    while (text[quote - slashes - 1] === "\\") slashes += 1;
  } while (slashes % 2 === 1);
  return quote < 0 ? text.length : quote;
}

/** The same JSON, with marked text for each long number. */
export function markLongNumbers(json: string): string {
  if (!MAY_BE_LONG.test(json)) return json;
  let opening = json.indexOf('"');
  let closing = -1;
  return json.replace(LITERAL, (literal: string, at: number) => {
    while (opening >= 0 && opening < at) {
      closing = closingQuote(json, opening);
      opening = json.indexOf('"', closing + 1);
    }
    return at > closing && isLongNumber(readNumber(literal)) ? `"${NUMBER_MARK}${literal}"` : literal;
  });
}

/** `JSON.parse`, with no number rounded. */
export function readJson(text: string): Json {
  const value = JSON.parse(text) as Json;
  const marked = markLongNumbers(text);
  return marked === text ? value : readMarked(marked);
}

function writeMarking(value: unknown, isMarked: (long: LongNumber) => boolean, indent?: number): string {
  function mark(this: Record<string, unknown>, key: string, written: unknown): unknown {
    const given = this[key];
    return isLongNumber(given) && isMarked(given) ? NUMBER_MARK + given.digits : written;
  }
  return JSON.stringify(value, mark, indent);
}

/** JSON in which each long number is text that starts with the mark. */
export function writeMarked(value: unknown): string {
  const text = JSON.stringify(value);
  return AS_TEXT.test(text) || /\d{16}/.test(text) ? writeMarking(value, () => true) : text;
}

export function readMarked(text: string): Json {
  if (!text.includes(NUMBER_MARK)) return JSON.parse(text) as Json;
  return JSON.parse(text, (_key, value: Json) => {
    const digits = typeof value === "string" ? IS_MARKED.exec(value)?.[1] : undefined;
    return digits === undefined ? value : readNumber(digits);
  }) as Json;
}

/** Turns the marked texts in JSON into numbers. */
export function unmark(json: string): string {
  return json.includes(NUMBER_MARK) ? json.replace(MARKED, "$1") : json;
}

function write(value: unknown, isBare: (long: LongNumber) => boolean, indent?: number): string {
  const text = JSON.stringify(value, null, indent);
  return AS_TEXT.test(text) ? unmark(writeMarking(value, isBare, indent)) : text;
}

/** `JSON.stringify`, with each long number as a number. For services, and for storage. */
export function writeJson(value: unknown, indent?: number): string {
  return write(value, () => true, indent);
}

/** A caller's own parser would round an id into another one, so callers get a long whole number as text. */
export function writeForCaller(value: unknown, indent?: number): string {
  return write(value, (long) => !long.isWhole, indent);
}
