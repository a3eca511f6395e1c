import { isDeepStrictEqual } from "node:util";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { isSpecForm } from "./agent-skills";
import { fieldLike, fieldNamed, IGNORED_KEYS } from "./field-names";
import { SKILL_JSON } from "./file-names";
import { Unreadable, type Warn } from "./unreadable";

/** What a skill's files say, on its way to a document. Each reader takes its spellings out of `fields`. */
export type Gathered = { fields: Map<string, Json>; metadata: Map<string, Json>; warn: Warn };

/** Without one of these, a skill does more or admits more users than its author meant. */
const GUARDS = ["allowed_roles", "approval", "effect"];

export function take({ fields }: Gathered, field: string): Json | undefined {
  const value = fields.get(field);
  fields.delete(field);
  return value;
}

/** Sorts one file's keys into fields and metadata. It wins over the files that were gathered before it. */
export function gatherFields({ fields, metadata, warn }: Gathered, file: string, written: JsonObject): void {
  const spellings = new Map<string, string>();
  for (const [key, given] of Object.entries(written)) {
    const field = fieldNamed(key);
    // A list that was left blank grants nothing, whatever an earlier file gave.
    const value = given ?? (field === "allowed_agents" ? [] : null);
    if (!field) {
      if (SKILL_JSON.test(file) && IGNORED_KEYS.includes(key)) continue;
      const meant = fieldLike(key);
      if (meant && GUARDS.includes(meant)) throw new Unreadable("field.misspelt_guard", { file, key, meant });
      if (meant) warn(inWords("field.kept_as_metadata", { file, key, meant }));
      else if (key.includes(" ")) warn(inWords("field.maybe_a_continuation", { file, key }));
      metadata.set(key, value);
    } else if (field === "metadata" && isJsonObject(value)) {
      for (const [name, item] of Object.entries(value)) metadata.set(name, item);
    } else if (value !== null) {
      if (spellings.has(field))
        throw new Unreadable("field.spelt_twice", { file, first: spellings.get(field), second: key });
      spellings.set(field, key);
      const earlier = fields.get(field) ?? value;
      if (!isDeepStrictEqual(earlier, value) && !isSpecForm(field, earlier, value))
        warn(inWords("field.files_differ", { file, field }));
      (field === "metadata" ? metadata : fields).set(field, value);
    }
  }
}
