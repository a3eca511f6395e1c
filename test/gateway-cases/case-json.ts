import { isSafeNumber, parse } from "lossless-json";

/** In a case, "#123" stands for the bare number 123, which may be too long for a double. */
export const writeJson = (value) => JSON.stringify(value).replace(/(?<!\\)"#(-?\d[\d.eE+-]*)"/g, "$1");

export const readJson = (text) =>
  parse(text, null, (digits) => (isSafeNumber(digits) ? Number(digits) : `#${digits}`));

/** As `readJson` would give it, where only the long numbers are text. */
export const asRead = (value) => readJson(writeJson(value));
