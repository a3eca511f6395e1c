import { isJsonObject } from "@/lib/platform/json";
import { termsOf } from "@/lib/routing/search/words";
import { readArguments } from "@/lib/runtime/arguments/read-arguments";
import type { Lineup } from "@/lib/runtime/lineup";
import type { ChatMessage, ModelToolCall } from "./events";
import { skillCallOf, userRequests } from "./history";

/** Whether a call is valid, and each required value that is not one of a few choices has a word of the user's. */
export function guessesNothing(lineup: Lineup, call: ModelToolCall, messages: ChatMessage[]): boolean {
  const { name, arguments: given } = skillCallOf(call);
  const schema = lineup.find(name)?.definition.input_schema;
  const read = schema && readArguments(schema, given);
  if (!schema || !read?.ok) return false;
  const said = userRequests(messages).join("\n");
  const wordsOf = (text: string): string[] => [...termsOf(text), ...(text.match(/\d+/g) ?? [])];
  const known = new Set(wordsOf(said));
  const properties = isJsonObject(schema.properties) ? schema.properties : {};
  return (Array.isArray(schema.required) ? schema.required.map(String) : []).every((field) => {
    const property = properties[field];
    if (isJsonObject(property) && (property.enum || property.type === "boolean")) return true;
    return wordsOf(JSON.stringify(read.input[field])).some((word) => known.has(word));
  });
}
