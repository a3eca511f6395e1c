import { isDeepStrictEqual } from "node:util";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { inWords, say } from "@/lib/platform/message";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";

const ANNOTATION =
  /^(description|title|examples?|default|deprecated|readOnly|writeOnly|\$comment|\$schema|x-.*)$/;
const LOWER_BOUND = /^(minimum|exclusiveMinimum|minLength|minItems|minProperties)$/;
const UPPER_BOUND = /^(maximum|exclusiveMaximum|maxLength|maxItems|maxProperties)$/;

/** Undefined where a schema allows anything. */
type Part = Json | undefined;

function listOf(value: Part): Json[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

function fieldsOf(value: Part): JsonObject {
  return isJsonObject(value) ? value : {};
}

function inField(path: string, name: string): string {
  return path ? `${path}.${name}` : name;
}

function keywordBreak(keyword: string, before: Part, after: Json, path: string): string | undefined {
  const place = say("subject.input", { isField: path !== "", path });
  const narrowed = inWords("break.stricter", { place, keyword });
  if (keyword === "required") {
    const added = listOf(after).find((name) => !listOf(before).includes(name));
    return added === undefined
      ? undefined
      : inWords("break.required", { path: inField(path, String(added)) });
  }
  if (keyword === "properties" || keyword === "$defs") return undefined;
  if (keyword === "items" || keyword === "additionalProperties") {
    return after === false && before !== false ? narrowed : firstBreak(before, after, `${path}[]`);
  }
  if (before === undefined) return narrowed;
  if (keyword === "type" || keyword === "enum") {
    const allowed =
      keyword === "type" && listOf(after).includes("number") ? [...listOf(after), "integer"] : listOf(after);
    const lost = listOf(before).find((old) => !allowed.some((value) => isDeepStrictEqual(value, old)));
    return lost === undefined
      ? undefined
      : inWords("break.no_longer_takes", { place, value: keyword === "type" ? lost : JSON.stringify(lost) });
  }
  if (LOWER_BOUND.test(keyword)) return Number(after) > Number(before) ? narrowed : undefined;
  if (UPPER_BOUND.test(keyword)) return Number(after) < Number(before) ? narrowed : undefined;
  return inWords("break.different", { place, keyword });
}

function firstBreak(before: Part, after: Part, path: string): string | undefined {
  if (before === false || isDeepStrictEqual(before, after)) return undefined;
  if (after === false) return inWords("break.refused", { path });
  const [old, next] = [fieldsOf(before), fieldsOf(after)];
  for (const [keyword, value] of Object.entries(next)) {
    if (ANNOTATION.test(keyword) || isDeepStrictEqual(old[keyword], value)) continue;
    const found = keywordBreak(keyword, old[keyword], value, path);
    if (found) return found;
  }
  for (const group of ["properties", "$defs"]) {
    for (const [name, field] of Object.entries(fieldsOf(old[group]))) {
      const kept = fieldsOf(next[group])[name];
      const place = inField(path, name);
      const found = kept === undefined ? inWords("break.gone", { place }) : firstBreak(field, kept, place);
      if (found) return found;
    }
  }
  return lostDefault(old, next, path) ?? newRuleOnFreeField(old, next, path);
}

/** A call could leave out a required field that had a default. */
function lostDefault(old: JsonObject, next: JsonObject, path: string): string | undefined {
  const hasDefault = (node: JsonObject, name: string): boolean =>
    fieldsOf(fieldsOf(node.properties)[name]).default !== undefined;
  const lost = listOf(next.required)
    .map(String)
    .find((name) => hasDefault(old, name) && !hasDefault(next, name));
  return lost === undefined ? undefined : inWords("break.lost_default", { path: inField(path, lost) });
}

/** Where an object invited fields of any name, callers may already send one that is now declared. */
function newRuleOnFreeField(old: JsonObject, next: JsonObject, path: string): string | undefined {
  const isFree = old.additionalProperties ?? (path !== "" && old.properties === undefined);
  if (!isFree) return undefined;
  return Object.entries(fieldsOf(next.properties))
    .filter(([name]) => !Object.hasOwn(fieldsOf(old.properties), name))
    .map(([name, field]) => firstBreak(old.additionalProperties, field, inField(path, name)))
    .find((found) => found !== undefined);
}

/** How `after` might refuse or ignore a call that `before` took. Where it cannot tell, it says that it might. */
export function breaksSchema(before: JsonObject, after: JsonObject): string | undefined {
  return firstBreak(normalizeSchema(before), normalizeSchema(after), "");
}
