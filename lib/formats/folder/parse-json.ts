import { printParseErrorCode, visit } from "jsonc-parser";
import type { Json } from "@/lib/platform/json";
import { readNumber } from "@/lib/platform/long-number";
import { MAX_DOCUMENT_DEPTH } from "@/lib/skills/read-document";
import { DATA_KEYS, hasNumberForText } from "@/lib/skills/schemas/mend-defaults";
import { unreadableAt } from "./unreadable";

type Open = { items: Json[] } | { fields: Map<string, Json>; key: string; writtenDefault?: string };

/** JSON as people type it: comments and trailing commas pass, and a key that is given twice does not. */
export function parseJson(text: string, file: string): Json {
  const result: Json[] = [];
  const stack: Open[] = [{ items: result }];
  const top = (): Open => stack.at(-1) as Open;
  const add = (value: Json): void => {
    const parent = top();
    if ("items" in parent) parent.items.push(value);
    else parent.fields.set(parent.key, value);
  };
  const open = (container: Open, line: number): void => {
    if (stack.push(container) > MAX_DOCUMENT_DEPTH + 1)
      throw unreadableAt(file, line + 1, `It nests deeper than ${MAX_DOCUMENT_DEPTH} levels.`);
  };
  const close = (): void => {
    const done = stack.pop() as Open;
    if ("items" in done) add(done.items);
    else {
      const object = Object.fromEntries(done.fields);
      add(
        done.writtenDefault && hasNumberForText(object)
          ? { ...object, default: done.writtenDefault }
          : object,
      );
    }
  };

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => open({ fields: new Map(), key: "" }, line),
      onArrayBegin: (_offset, _length, line) => open({ items: [] }, line),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key, _offset, _length, line): void {
        const parent = top();
        if ("items" in parent) return;
        if (parent.fields.has(key)) throw unreadableAt(file, line + 1, `"${key}" is given twice. Keep one.`);
        parent.key = key;
      },
      onLiteralValue(value: Json, offset, length): void {
        const parent = top();
        const isData = (outer: Open): boolean =>
          outer !== parent && "key" in outer && DATA_KEYS.has(outer.key);
        if ("key" in parent && parent.key === "default" && !stack.some(isData))
          parent.writtenDefault = text.slice(offset, offset + length);
        // As a number, version 1.10 would turn into 1.1.
        const isVersion = stack.length === 2 && "key" in parent && parent.key === "version";
        const written = text.slice(offset, offset + length);
        if (typeof value !== "number") add(value);
        else add(isVersion ? written : readNumber(written));
      },
      onError(code, _offset, _length, line, column): void {
        const cause = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase();
        throw unreadableAt(file, line + 1, `This is not valid JSON: ${cause} at column ${column + 1}.`);
      },
    },
    { allowTrailingComma: true },
  );
  return result[0] ?? null;
}
