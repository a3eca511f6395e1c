import { isJsonObject, type Json } from "@/lib/platform/json";
import { isLongNumber, type LongNumber } from "@/lib/platform/long-number";

// Registered symbols, not classes: Next may load this module more than once.
const WRITTEN: unique symbol = Symbol.for("skillyard.written-number");
const REPEATED: unique symbol = Symbol.for("skillyard.repeated-key");

/** A number that a double holds, and would write otherwise: `1.10`, `1e3`. */
export type WrittenNumber = { [WRITTEN]: true; text: string; toJSON: () => Json };
/** Stands where one key was given two different values. */
export type RepeatedKey = { [REPEATED]: true; toJSON: () => Json };

export type SentObject = { [key: string]: Sent };
/** JSON as it was sent, before any number is rounded. */
export type Sent = string | number | LongNumber | boolean | null | WrittenNumber | Sent[] | SentObject;

const writtenNumbers = {
  [WRITTEN]: true as const,
  toJSON(this: WrittenNumber): Json {
    return Number(this.text);
  },
};

export function writtenNumber(text: string): WrittenNumber {
  return Object.assign(Object.create(writtenNumbers), { text });
}

export const REPEATED_KEY: RepeatedKey = Object.create({
  [REPEATED]: true,
  toJSON: (): Json => "[given twice]",
});

export function isWrittenNumber(value: unknown): value is WrittenNumber {
  return typeof value === "object" && value !== null && WRITTEN in value;
}

export function isRepeatedKey(value: unknown): value is RepeatedKey {
  return typeof value === "object" && value !== null && REPEATED in value;
}

export function isSentObject(value: unknown): value is SentObject {
  return isJsonObject(value) && !isWrittenNumber(value);
}

/** Plain JSON, sharing every part that needs no change. `known` saves walking a part twice. */
export function toPlain(sent: Sent, known: Map<object, Json> = new Map()): Json {
  if (typeof sent !== "object" || sent === null || isLongNumber(sent)) return sent;
  let plain = known.get(sent);
  if (plain !== undefined) return plain;
  if (isWrittenNumber(sent) || isRepeatedKey(sent)) {
    plain = sent.toJSON();
  } else if (Array.isArray(sent)) {
    const items = sent.map((item) => toPlain(item, known));
    plain = items.every((item, index) => item === sent[index]) ? (sent as Json) : items;
  } else {
    const fields = Object.entries(sent).map(([key, field]) => [key, toPlain(field, known)] as const);
    plain = fields.every(([key, field]) => field === sent[key]) ? (sent as Json) : Object.fromEntries(fields);
  }
  known.set(sent, plain);
  return plain;
}
