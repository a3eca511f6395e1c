import { parseJsonKeepingNumbers } from "./parse-json";

const FENCE = "```";
export const MAX_ENCODINGS = 4;

export type Decoded = { value: unknown; fenced: boolean; encodings: number };

/** The one JSON value in a text, through a Markdown fence and repeated encoding. Blank text holds null. */
export function decodeText(text: string): Decoded | undefined {
  const decoded: Decoded = { value: text, fenced: false, encodings: 0 };
  while (typeof decoded.value === "string" && decoded.encodings < MAX_ENCODINGS) {
    const trimmed = decoded.value.trim();
    const json = withoutFence(trimmed);
    decoded.fenced ||= json !== trimmed;
    decoded.encodings += 1;
    try {
      decoded.value = json === "" ? null : parseJsonKeepingNumbers(json);
    } catch {
      return undefined;
    }
  }
  return decoded;
}

function withoutFence(text: string): string {
  if (!text.startsWith(FENCE)) return text;
  const [opening = "", ticks = FENCE] = /^(`+)[ \t]*(?:[a-z][\w-]*(?=[\s{["]))?/i.exec(text) ?? [];
  const isClosed = text.endsWith(ticks) && text.length >= opening.length + ticks.length;
  return isClosed ? text.slice(opening.length, -ticks.length).trim() : text;
}
