import { isEqual } from "es-toolkit";
import type { Blocks } from "@/lib/connectors/connector";
import { parseIfJson } from "@/lib/connectors/http/exchange";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";

/** The ways in which servers write structured content out: whole, or the one value in it, or that list's items. */
function spellingsOf(structured: Json): Json[][] {
  const fields = isJsonObject(structured) ? Object.values(structured) : [structured];
  const [only = null] = fields;
  return [[structured], ...(fields.length === 1 ? [[only], [only].flat()] : [])];
}

function withoutRepeats(blocks: JsonObject[], structured: Json): JsonObject[] {
  const texts = blocks.filter(({ type }) => type === "text");
  const repeats = spellingsOf(structured).flatMap((values) => {
    const start = texts.findIndex((block) => says(block, values[0]));
    const run = start < 0 ? [] : texts.slice(start, start + values.length);
    return run.length === values.length && run.every((block, at) => says(block, values[at])) ? run : [];
  });
  const repeated = new Set([...repeats, ...texts.filter(({ text }) => text === "")]);
  return blocks.filter((block) => !repeated.has(block));
}

function says({ text }: JsonObject, value: Json | undefined): boolean {
  return text === value || isEqual(parseIfJson(String(text)), value);
}

/** Undefined where the step's output holds all that the blocks do. */
export function blocksBeside(blocks: JsonObject[], structured: Json | undefined): Blocks | undefined {
  if (structured === undefined) {
    const isPlainText = blocks.every(({ type, annotations }) => type === "text" && !annotations);
    return isPlainText ? undefined : { list: blocks, inOutput: true };
  }
  const list = withoutRepeats(blocks, structured);
  return list.length > 0 ? { list, inOutput: false } : undefined;
}
