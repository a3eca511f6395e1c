import { normalizeText } from "@/lib/skills/normalize-text";

/** The same text whatever system saved it: one kind of line end, and accents joined to their letters. */
export function cleanText(text: string): string {
  return normalizeText(text.replace(/\r\r?\n?/g, (end) => (end === "\r\r" ? "\n\n" : "\n")));
}
