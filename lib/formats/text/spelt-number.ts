import { isJsonContainer, isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { isNumber, LongNumber } from "@/lib/platform/long-number";
import { isNumberForText } from "@/lib/skills/schemas/mend-defaults";

/** What lies under these keys is data, however much it looks like a schema. */
const DATA_KEYS = new Set("steps result tests examples example metadata default const enum".split(" "));
/** Under these, a key is the name of a field. */
const FIELD_MAPS = new Set("properties $defs definitions schemas parameters input input_schema".split(" "));
const SCHEMA_VALUES = new Set(["default", "enum", "const", "example", "examples"]);
/** A tool in a list, or in a provider's request. */
const TOOL_DEPTH = 2;

/** A file's number, until `settleNumbers` knows whether its place wants the value or, as for `2.10`, the text. */
export class SpeltNumber extends LongNumber {
  readonly value: number | LongNumber;

  constructor(text: string, value: number | LongNumber) {
    super(text);
    this.value = value;
  }
}

function wantsText(node: JsonObject, key: string, number: Json, depth: number): boolean {
  if (key === "version") return depth === 0 || (depth <= TOOL_DEPTH && "name" in node);
  return SCHEMA_VALUES.has(key) && isNumberForText(node, number);
}

/** Whether data that was parsed with no thought of spelling may have lost some. */
export function holdsNumberForText(value: Json, depth: number = 0): boolean {
  if (!isJsonContainer(value)) return false;
  const isLost = (key: string, field: Json): boolean =>
    isJsonObject(value) &&
    [field].flat().some((item) => isNumber(item) && wantsText(value, key, item, depth));
  return Object.entries(value).some(
    ([key, field]) => isLost(key, field) || holdsNumberForText(field, depth + 1),
  );
}

type Place = { depth: number; isData: boolean; key: string };

/** Gives each `SpeltNumber` its value, or its text where it is a version or stands for a string in a schema. */
export function settleNumbers(value: Json, place: Place = { depth: 0, isData: false, key: "" }): Json {
  if (value instanceof SpeltNumber) return value.value;
  const depth = place.depth + 1;
  if (Array.isArray(value)) return value.map((item) => settleNumbers(item, { ...place, depth, key: "" }));
  if (!isJsonObject(value)) return value;
  const settleField = (key: string, field: Json): Json => {
    const asText = (item: Json): Json =>
      item instanceof SpeltNumber && !place.isData && wantsText(value, key, item.value, place.depth)
        ? item.digits
        : item;
    const isToolList = key === "result" && isJsonObject(field) && "jsonrpc" in value;
    const isData = place.isData || (DATA_KEYS.has(key) && !FIELD_MAPS.has(place.key) && !isToolList);
    return settleNumbers(Array.isArray(field) ? field.map(asText) : asText(field), { depth, isData, key });
  };
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, settleField(key, field)]));
}
