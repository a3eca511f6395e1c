import { stringify } from "csv-stringify/browser/esm/sync";
import { writeJson } from "@/lib/platform/exact-json";
import { isJsonContainer } from "@/lib/platform/json";
import { isLongNumber } from "@/lib/platform/long-number";
import { normalizeText } from "@/lib/skills/normalize-text";

/** Without this mark Excel reads the file in the system's code page, and Chinese comes out garbled. */
const BYTE_ORDER_MARK = "\uFEFF";

/** Some spreadsheets trim a cell, and fold full-width signs, before they look for a formula. */
const FORMULA_START = /^[\s\p{Cc}\p{Cf}]*[=+\-@\t\r]/u;

function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  if (!isJsonContainer(value)) return String(value);
  const isPlainList = Array.isArray(value) && value.every((item) => item !== null && !isJsonContainer(item));
  return isPlainList ? value.join(", ") : writeJson(value);
}

function cellOf(value: unknown): string | number | null {
  if (value == null) return null;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (isLongNumber(value)) return value.digits;
  const text = textOf(value);
  return FORMULA_START.test(normalizeText(text, "NFKC")) ? `'${text}` : text;
}

/** Text is always quoted, so that a reader which also splits at semicolons or tabs finds no cell inside it. */
export function csvRows(rows: unknown[][]): string {
  return stringify(
    rows.map((row) => row.map(cellOf)),
    { record_delimiter: "windows", quoted_string: true },
  );
}

/** The start of a file. */
export function csvHeader(names: string[]): string {
  return BYTE_ORDER_MARK + csvRows([names]);
}
