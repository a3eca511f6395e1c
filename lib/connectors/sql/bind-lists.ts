import type { Connection, PoolClient, Submittable } from "pg";
import { writeJson } from "@/lib/platform/exact-json";
import type { Json } from "@/lib/platform/json";
import { isJsonObject } from "@/lib/platform/json";
import { isLongNumber } from "@/lib/platform/long-number";

const JSON_TYPES = [114, 3802];
const JSON_ARRAY_TYPES = [199, 3807];
const FIRST_CUSTOM_TYPE = 16_384;

/** Follows domains down to a built-in type, and notes whether the way led through an array. */
const BASE_TYPE = `
  WITH RECURSIVE step(type, listed, depth) AS (
    SELECT $1::oid, false, 0
    UNION ALL
    SELECT CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END, listed OR typtype <> 'd', depth + 1
    FROM step JOIN pg_catalog.pg_type ON oid = type WHERE typtype = 'd' OR typcategory = 'A')
  SELECT type::int8::float8 AS type, listed FROM step ORDER BY depth DESC LIMIT 1`;

/** The types that Postgres infers for a statement's parameters. The statement is parsed, and not run. */
function parameterTypes(client: PoolClient, text: string): Promise<number[]> {
  return new Promise((resolve, reject) => {
    let types: number[] = [];
    const note = ({ dataTypeIDs }: { dataTypeIDs: number[] }): void => {
      types = dataTypeIDs;
    };
    const describe = {
      submit: (connection: Connection): void => {
        connection.once("parameterDescription", note);
        connection.parse({ name: "", text, types: [] }, true);
        connection.describe({ type: "S", name: "" }, true);
        connection.sync();
      },
      handleRowDescription: (): void => {},
      handleReadyForQuery: (): void => resolve(types),
      handleError: (error: Error): void => {
        client.connection.off("parameterDescription", note);
        reject(error);
      },
    };
    client.query(describe as Submittable);
  });
}

/** pg would write a long number in quotes, alone or in an object. */
function bindValue(value: Json): Json {
  if (Array.isArray(value)) return value.map(bindValue);
  return isLongNumber(value) || isJsonObject(value) ? writeJson(value) : value;
}

async function bindList(client: PoolClient, list: Json[], declared: number): Promise<Json> {
  const { type, listed } =
    declared < FIRST_CUSTOM_TYPE
      ? { type: declared, listed: JSON_ARRAY_TYPES.includes(declared) }
      : (await client.query(BASE_TYPE, [declared])).rows[0];
  if (![...JSON_TYPES, ...JSON_ARRAY_TYPES].includes(type)) return bindValue(list);
  return listed
    ? list.map((item) => (Array.isArray(item) ? writeJson(item) : bindValue(item)))
    : writeJson(list);
}

/** pg writes every list as a Postgres array, which as JSON is an error or, when it is empty, an object. */
export async function bindLists(client: PoolClient, query: string, values: Json[]): Promise<Json[]> {
  if (!values.some(Array.isArray)) return values.map(bindValue);
  const types = await parameterTypes(client, query);
  const bound: Json[] = [];
  for (const [index, value] of values.entries())
    bound.push(Array.isArray(value) ? await bindList(client, value, types[index] ?? 0) : bindValue(value));
  return bound;
}
