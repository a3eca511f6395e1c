import { escapeRegExp } from "es-toolkit/string";
import { dump } from "js-yaml";
import { applyEdits, modify } from "jsonc-parser";
import type { Json } from "@/lib/platform/json";

/** By top-level key. Undefined removes one. */
export type FieldEdits = Map<string, Json | undefined>;

export function writeYaml(value: Json): string {
  return dump(value, { lineWidth: -1, quoteStyle: "double", noRefs: true });
}

/** Replaces whole fields, and leaves every other line as it is. Read the result back before you trust it. */
export function editYaml(text: string, edits: FieldEdits): string {
  let edited = text;
  for (const [key, value] of edits) {
    const block = value === undefined ? "" : writeYaml({ [key]: value });
    const field = new RegExp(`^["']?${escapeRegExp(key)}["']? *:.*(\\n+([ \\t\\]}]|- ).*)*\\n?`, "m");
    edited = field.test(edited)
      ? edited.replace(field, () => block)
      : edited.replace(/(?<=.)$/, "\n") + block;
  }
  return edited;
}

export function editJson(text: string, edits: FieldEdits): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  let edited = text;
  for (const [key, value] of edits)
    edited = applyEdits(edited, modify(edited, [key], value, { formattingOptions }));
  return edited;
}

/** Edits a file as text with plain line ends, and gives it its own again, and its byte order mark. */
export function editText(bytes: Uint8Array, edit: (text: string) => string): Uint8Array {
  const [, mark = "", text = ""] = /^(\ufeff?)(.*)$/s.exec(Buffer.from(bytes).toString()) ?? [];
  const edited = edit(text.replaceAll("\r\n", "\n"));
  return Buffer.from(mark + (text.includes("\r\n") ? edited.replaceAll("\n", "\r\n") : edited));
}
