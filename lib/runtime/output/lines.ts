import type { JsonObject } from "@/lib/platform/json";

export const MAX_PAGE_CHARACTERS = 12_000;

/** A line longer than 1,000 characters counts as several, so that any text can be read a page at a time. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]{1,1000}\n?|\n/gu) ?? [];
}

/** `firstLine` counts from 1. A page ends early rather than grow too long for a model. */
export function pageOf(text: string, firstLine: number, count: number): JsonObject {
  const lines = linesOf(text);
  let page = "";
  let next = firstLine;
  for (const line of lines.slice(firstLine - 1, firstLine - 1 + count)) {
    if (page.length + line.length > MAX_PAGE_CHARACTERS) break;
    page += line;
    next++;
  }
  return {
    text: page,
    start_line: firstLine,
    total_lines: lines.length,
    next_line: next <= lines.length ? next : null,
  };
}
