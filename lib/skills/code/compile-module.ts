import { LRUCache } from "lru-cache";
import { messageOf } from "@/lib/platform/failure";
import { inWords } from "@/lib/platform/message";
import type { SourceFile } from "./resolve-module";
import { SourceError } from "./source-error";
import { stripTypes } from "./strip-types";

const stripped = new LRUCache<string, string>({
  max: 500,
  maxSize: 8_000_000,
  sizeCalculation: (code, source) => code.length + source.length + 1,
  memoMethod: (source) => stripTypes(source),
});

function jsonModule(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    const [, reason, offset] = /^(.*) at position (\d+)/s.exec(messageOf(error)) ?? [];
    if (reason) throw SourceError.at(reason, text, Number(offset));
    throw new SyntaxError(inWords("code.bad_json", { reason: messageOf(error) }));
  }
  return `export default JSON.parse(${JSON.stringify(text)});`;
}

/** A file as the text of a JavaScript module. Throws a `SyntaxError`. */
export function compileModule({ name, text }: SourceFile): string {
  if (name.endsWith(".json")) return jsonModule(text);
  return name.endsWith("ts") ? stripped.memo(text) : text;
}
