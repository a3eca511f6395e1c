import { printParseErrorCode, visit } from "jsonc-parser";
import { SpeltNumber, settleNumbers } from "@/lib/formats/text/spelt-number";
import { withoutFence } from "@/lib/formats/text/without-fence";
import type { Json } from "@/lib/platform/json";
import { readNumber } from "@/lib/platform/long-number";
import { say } from "@/lib/platform/message";
import { MAX_DOCUMENT_DEPTH } from "@/lib/skills/read-document";
import { unreadableAt } from "./unreadable";

type Open = { items: Json[] } | { fields: Map<string, Json>; key: string };

/** JSON as people type it: comments, trailing commas and a code fence pass, and a key that is given twice does not. */
export function parseJson(written: string, file: string): Json {
  const text = withoutFence(written);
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
      throw unreadableAt(file, line + 1, say("document.too_deep", { max: MAX_DOCUMENT_DEPTH }));
  };
  const close = (): void => {
    const done = stack.pop() as Open;
    add("items" in done ? done.items : Object.fromEntries(done.fields));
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
        if (parent.fields.has(key)) throw unreadableAt(file, line + 1, say("field.repeated", { key }));
        parent.key = key;
      },
      onLiteralValue(value: Json, offset, length): void {
        const literal = text.slice(offset, offset + length);
        add(typeof value === "number" ? new SpeltNumber(literal, readNumber(literal)) : value);
      },
      onError(code, _offset, _length, line, column): void {
        const cause = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase();
        throw unreadableAt(file, line + 1, say("file.bad_json", { cause, column: column + 1 }));
      },
    },
    { allowTrailingComma: true },
  );
  return settleNumbers(result[0] ?? null);
}
