import { distance } from "fastest-levenshtein";
import type { z } from "zod";
import { isJsonObject } from "./json";
import { type Message, say } from "./message";
import { nearestNames } from "./nearest-names";

/** `isOpen`: its object takes any field, since its format is someone else's. */
export type UnknownField = { path: string[]; known: string[]; isOpen: boolean };

type Schema = z.core.$ZodType;

/** Undefined where the value is not of the schema's kind, which tells a union's options apart. */
type Found = UnknownField[] | undefined;

function inObject({ shape, catchall }: z.core.$ZodObjectDef, value: unknown, path: string[]): Found {
  if (!isJsonObject(value)) return undefined;
  const isOpen = catchall !== undefined && catchall._zod.def.type !== "never";
  const known = Object.keys(shape);
  return Object.keys(value).flatMap((key) =>
    Object.hasOwn(shape, key)
      ? (search(shape[key] as Schema, value[key], [...path, key]) ?? [])
      : { path: [...path, key], known, isOpen },
  );
}

function inUnion(def: z.core.$ZodUnionDef, value: unknown, path: string[]): Found {
  const key = "discriminator" in def ? String(def.discriminator) : undefined;
  const options = def.options.filter(
    ({ _zod }) => !key || (isJsonObject(value) && _zod.propValues?.[key]?.has(value[key] as string)),
  );
  const found = options.map((option) => search(option, value, path)).filter((each) => each !== undefined);
  return found.sort((a, b) => a.length - b.length)[0];
}

function inEach(schema: Schema, values: object, path: string[]): Found {
  return Object.entries(values).flatMap(([key, value]) => search(schema, value, [...path, key]) ?? []);
}

function search(schema: Schema, value: unknown, path: string[]): Found {
  if (typeof value !== "object" || value === null) return [];
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case "object":
      return inObject(def, value, path);
    case "union":
      return inUnion(def, value, path);
    case "array":
      return Array.isArray(value) ? inEach(def.element, value, path) : undefined;
    case "record":
      return isJsonObject(value) ? inEach(def.valueType, value, path) : undefined;
    case "pipe":
      return search(def.in._zod.def.type === "transform" ? def.out : def.in, value, path);
    case "lazy":
      return search(def.getter(), value, path);
    case "unknown":
    case "any":
    case "custom":
      return [];
    default:
      return "innerType" in def ? search(def.innerType, value, path) : undefined;
  }
}

/** The fields of a value, at any depth, that its schema does not name. Zod itself drops them unless it is told not to. */
export function unknownFields(schema: Schema, value: unknown): UnknownField[] {
  return search(schema, value, []) ?? [];
}

function fold(name: string): string {
  return name
    .slice(0, 100)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

export function isSlipFor(given: string, name: string): boolean {
  return distance(fold(given), fold(name)) <= (name.length > 6 ? 2 : 1);
}

export function noSuchField(given: string, known: string[]): Message {
  const nearest = nearestNames(given, known);
  const meant = nearest.find((name) => isSlipFor(given, name));
  if (meant) return say("input.misspelt_field", { meant });
  return say("input.unknown_field", { hasNearest: nearest.length > 0, nearest });
}
