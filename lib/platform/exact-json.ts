import { parse } from "lossless-json";
import type { Json } from "./json";
import { isLongNumber, type LongNumber, readNumber } from "./long-number";

/** A double keeps 15 digits, and exponents of two, for certain. */
const MAY_BE_LONG = /(?:^|[:,[\s])-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;
const MAY_BE_LONG_AS_TEXT = /"-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;

/**
 * Starts the text that stands for a long number where only plain JSON passes, as into the sandbox.
 * It is random, so that nobody's text can pose as a number.
 */
export const NUMBER_MARK = `~${crypto.getRandomValues(new Uint32Array(4)).join("")}~`;
const MARKED = new RegExp(`"${NUMBER_MARK}(-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?)"`, "g");
const IS_MARKED = new RegExp(`^${MARKED.source.slice(1, -1)}$`);

/** `JSON.parse`, with no number rounded. */
export function readJson(text: string): Json {
  const value = JSON.parse(text) as Json;
  if (!MAY_BE_LONG.test(text)) return value;
  let hasLong = false;
  const parseNumber = (literal: string): Json => {
    const number = readNumber(literal);
    hasLong ||= isLongNumber(number);
    return number;
  };
  const exact = parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
  return hasLong ? (exact as Json) : value;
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
  return /\d{16}/.test(text) || MAY_BE_LONG_AS_TEXT.test(text) ? writeMarking(value, () => true) : text;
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
  return MAY_BE_LONG_AS_TEXT.test(text) ? unmark(writeMarking(value, isBare, indent)) : text;
}

/** `JSON.stringify`, with each long number as a number. For services, and for storage. */
export function writeJson(value: unknown, indent?: number): string {
  return write(value, () => true, indent);
}

/** A caller's own parser would round an id into another one, so callers get a long whole number as text. */
export function writeForCaller(value: unknown, indent?: number): string {
  return write(value, (long) => !long.isWhole, indent);
}
