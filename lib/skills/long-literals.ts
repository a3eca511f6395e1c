import { readJson, writeJson } from "@/lib/platform/exact-json";
import { isJsonObject, type Json, type JsonObject, mapStrings } from "@/lib/platform/json";
import { isLongNumber, type LongNumber, readNumber } from "@/lib/platform/long-number";

// A document passes through browsers, files and other people's parsers, so it holds no number that they would round.

const BOUND = /^(m(in|ax)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum|multipleOf)$/;
const BY_NAME = /^(properties|\$defs|definitions)$/;
const TEST_DATA = ["input", "responses", "memory"];

/** The long number that a text spells, if it does. */
export function longNumberIn(text: Json | undefined): LongNumber | undefined {
  if (typeof text !== "string" || !/^-?[1-9]\d*(\.\d+)?(e[+-]?\d+)?$|^-?0\.\d+(e[+-]?\d+)?$/i.test(text))
    return undefined;
  const number = readNumber(text);
  return isLongNumber(number) ? number : undefined;
}

function spell(value: Json, as: (long: LongNumber) => Json): Json {
  if (isLongNumber(value)) return typeof value.toJSON() === "number" ? value.toJSON() : as(value);
  if (Array.isArray(value)) return value.map((item) => spell(item, as));
  return isJsonObject(value) ? mapFields(value, (field) => spell(field, as)) : value;
}

function mapFields(fields: JsonObject, change: (field: Json, name: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, change(field, name)]));
}

const asExpression = (long: LongNumber): string => `{{ ${long} }}`;
const asText = (long: LongNumber): string => long.digits;

/** For a value that is run with, such as a template. */
export function withLongExpressions<Value extends Json>(value: Value): Value {
  return spell(value, asExpression) as Value;
}

/** A bound is of use only as a number. A default can be text only where its own type tells how to read that. */
export function schemaWithoutLongNumbers(schema: Json, holdsFields = true): Json {
  if (Array.isArray(schema)) return schema.map((part) => schemaWithoutLongNumbers(part, false));
  if (!isJsonObject(schema)) return spell(schema, asText);
  return mapFields(schema, (part, key) => {
    if (isLongNumber(part) && BOUND.test(key)) return Number(part.digits);
    const isTyped = isLongNumber(part) && schema.type !== undefined;
    if (key === "default" && !holdsFields && !isTyped) return withLongExpressions(part);
    return schemaWithoutLongNumbers(part, BY_NAME.test(key));
  });
}

function spellTest(test: Json): Json {
  if (!isJsonObject(test)) return test;
  return mapFields(test, (field, name) => spell(field, TEST_DATA.includes(name) ? asExpression : asText));
}

/** A long number becomes `{{ 9007199254740993 }}` where it is a value to run with, and text elsewhere. */
export function withoutLongNumbers(document: JsonObject): JsonObject {
  return mapFields(document, (field, name) => {
    if (name === "steps" || name === "result") return withLongExpressions(field);
    if (name === "tests" && Array.isArray(field)) return field.map(spellTest);
    return name.endsWith("_schema") ? schemaWithoutLongNumbers(field) : spell(field, asText);
  });
}

function fromExpression(text: string): Json {
  return longNumberIn(/^\{\{ (\S+) \}\}$/.exec(text)?.[1]) ?? text;
}

/** A test's data with its long numbers back. */
export function withLongNumbers<Data extends Json>(data: Data): Data {
  return mapStrings(readJson(writeJson(data)), fromExpression) as Data;
}

/** What a saved default may stand for. The first that its field takes is the one. */
export function* readingsOfDefault(saved: Json): Generator<Json> {
  yield mapStrings(saved, fromExpression);
  yield withLongNumbers(saved);
  yield mapStrings(withLongNumbers(saved), (text) => longNumberIn(text) ?? text);
}
