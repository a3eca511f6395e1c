import { isSafeNumber, parse as parseLosslessly } from "lossless-json";
import pg, { type FieldDef } from "pg";
import { MAY_BE_LONG } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { type Json, type JsonObject, mapStrings, nestsDeeperThan } from "@/lib/platform/json";

export type TextRow = (string | null)[];

type Reader = (text: string) => Json;

export const MAX_JSON_DEPTH = 200;
const TEXT_ARRAY = 1009;

const asText: Reader = (text) => text;
const asWholeOrText: Reader = (text) => (Number.isSafeInteger(Number(text)) ? Number(text) : text);
const asFiniteOrText: Reader = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);
const asIsoTime: Reader = (text) =>
  text.replace(/^([\d-]+) ([\d:.]+)(\+00)?$/, "$1T$2$3").replace(/\+00$/, "Z");

const asJson: Reader = (text) => {
  const value = JSON.parse(text) as Json;
  if (nestsDeeperThan(value, MAX_JSON_DEPTH)) {
    throw new Failure("limit", "sql.too_deep", { max: MAX_JSON_DEPTH });
  }
  if (!MAY_BE_LONG.test(text)) return value;
  return parseLosslessly(text, null, {
    parseNumber: (digits) => (isSafeNumber(digits) ? Number(digits) : digits),
    onDuplicateKey: ({ newValue }) => newValue,
  }) as Json;
};

/** Each type's id, its array's id, and how to read it. Any other type stays as Postgres wrote it. */
const TYPES: Record<string, [number, number, Reader]> = {
  boolean: [16, 1000, (text) => text === "t"],
  smallint: [21, 1005, Number],
  integer: [23, 1007, Number],
  bigint: [20, 1016, asWholeOrText],
  real: [700, 1021, asFiniteOrText],
  double: [701, 1022, asFiniteOrText],
  numeric: [1700, 1231, asText],
  text: [25, TEXT_ARRAY, asText],
  varchar: [1043, 1015, asText],
  char: [1042, 1014, asText],
  name: [19, 1003, asText],
  uuid: [2950, 2951, asText],
  date: [1082, 1182, asText],
  time: [1083, 1183, asText],
  timestamp: [1114, 1115, asIsoTime],
  timestamptz: [1184, 1185, asIsoTime],
  json: [114, 199, asJson],
  jsonb: [3802, 3807, asJson],
};

const splitArray: Reader = pg.types.getTypeParser(TEXT_ARRAY as number);

const READERS = new Map(
  Object.values(TYPES).flatMap(([id, arrayId, read]): [number, Reader][] => [
    [id, read],
    [arrayId, (text) => mapStrings(splitArray(text), read)],
  ]),
);

/** A second `id` becomes `id_2`, so that no column of a join is lost. */
function columnNames(fields: FieldDef[]): string[] {
  const given = new Set(fields.map(({ name }) => name));
  const taken = new Set<string>();
  for (const { name } of fields) {
    let free = name;
    for (let count = 2; taken.has(free) || (free !== name && given.has(free)); count++)
      free = `${name}_${count}`;
    taken.add(free);
  }
  return [...taken];
}

export function readRows(fields: FieldDef[], rows: TextRow[]): JsonObject[] {
  const names = columnNames(fields);
  const readers = fields.map(({ dataTypeID }) => READERS.get(dataTypeID) ?? asText);
  return rows.map((row) =>
    Object.fromEntries(
      row.map((text, column) => [names[column], text === null ? null : readers[column]?.(text)]),
    ),
  );
}
