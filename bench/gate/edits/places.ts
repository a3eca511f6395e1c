import { set } from "es-toolkit/compat";
import type { Document } from "@/bench/gate/subjects/read-subject";
import { isJsonObject, type Json } from "@/lib/platform/json";

export type Place = { path: string[]; key: string; value: Json };

/** These say what a step is. Changing them gives a document that fails at once, which tests nothing. */
export const FIXED_KEYS = ["connection", "method", "op", "template", "schema", "action"];

export function placesUnder(value: Json | undefined, path: string[]): Place[] {
  const key = path.at(-1) ?? "";
  if (value === undefined || FIXED_KEYS.includes(key)) return [];
  const children = Array.isArray(value) || isJsonObject(value) ? Object.entries(value) : [];
  return [{ path, key, value }, ...children.flatMap(([name, child]) => placesUnder(child, [...path, name]))];
}

/** Every value that the steps and the result are made of. */
export function placesIn({ steps, result }: Document): Place[] {
  return [
    ...steps.flatMap(({ action, params, when }, index) => [
      ...placesUnder(params, ["steps", `${index}`, "params"]).filter(
        ({ path }) => action !== "skill" || path[3] !== "name",
      ),
      ...placesUnder(when, ["steps", `${index}`, "when"]),
    ]),
    ...placesUnder(result, ["result"]),
  ];
}

export function withValue(document: Document, path: string[], value: unknown): Document {
  return set(structuredClone(document), path, value);
}
