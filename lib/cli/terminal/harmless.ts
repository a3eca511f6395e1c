import { writeForCaller } from "@/lib/platform/exact-json";

/** What can move a terminal's cursor, start an escape sequence, or reorder what is shown. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Stays one line, so that a skill's text cannot pass for a line of the report. */
export function harmlessLine(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(CONTROLS, escaped);
}

/** Parses to the same value. JSON.stringify alone leaves the controls above U+001F as they are. */
export function harmlessJson(value: unknown): string {
  return writeForCaller(value, 2).replace(CONTROLS, (found) => (found === "\n" ? found : escaped(found)));
}
