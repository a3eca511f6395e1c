import { loadAll, YAMLException } from "js-yaml";
import { settleNumbers } from "@/lib/formats/text/spelt-number";
import { YAML_SCHEMA } from "@/lib/formats/text/yaml-schema";
import { writeJson } from "@/lib/platform/exact-json";
import { messageOf } from "@/lib/platform/failure";
import { isJsonContainer, type Json } from "@/lib/platform/json";
import { type Message, say } from "@/lib/platform/message";
import { MAX_ALIAS_GROWTH, MAX_NESTING } from "./limits";

/** JSON text, which crosses between threads much faster than objects do. */
export type LoadedYaml = { json: string } | { problem: Message; line?: number };

/** An alias shares its anchor's value, so this is where one that would grow without end is found. */
function checkGrowth(documents: unknown[], allowed: number): void {
  let size = 0;
  const measure = (value: unknown, depth: number): void => {
    size += isJsonContainer(value) ? 1 : String(value).length + 1;
    if (size > allowed || depth > MAX_NESTING) {
      throw new Error(
        `Its aliases add more than ${MAX_ALIAS_GROWTH / 1e6} MB, or nest deeper than ${MAX_NESTING} levels. Use fewer of them.`,
      );
    }
    if (!isJsonContainer(value)) return;
    if (!Array.isArray(value)) for (const key of Object.keys(value)) size += key.length;
    for (const item of Object.values(value)) measure(item, depth + 1);
  };
  measure(documents, 0);
}

/** Strict YAML of any size. Several documents in one file make a list. */
export function loadYaml(text: string): LoadedYaml {
  try {
    const options = { schema: YAML_SCHEMA, maxDepth: MAX_NESTING, maxTotalMergeKeys: MAX_ALIAS_GROWTH / 10 };
    const documents = loadAll(text, options).filter((each) => each !== null && each !== undefined);
    checkGrowth(documents, text.length + MAX_ALIAS_GROWTH);
    return {
      json: writeJson(settleNumbers((documents.length === 1 ? documents[0] : documents.flat()) as Json)),
    };
  } catch (error) {
    if (!(error instanceof YAMLException))
      return { problem: say("file.unreadable", { text: messageOf(error) }) };
    return {
      problem: say("import.bad_yaml", { reason: error.reason }),
      line: (error.mark?.line ?? 0) + 1,
    };
  }
}
