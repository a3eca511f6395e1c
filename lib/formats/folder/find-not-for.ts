import { shorten } from "@/lib/platform/shorten";
import { type Line, markdownLines } from "./markdown-lines";
import { caseInSentence, isNotForTitle, isUseForTitle } from "./not-for-cues";

export const MAX_CASES = 100;
const MAX_LENGTH = 2_000;
const ANNOUNCES = /[:：]$/;

function plain(markdown: string): string {
  return markdown
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/\*\*|__|^\[[ x]\] /g, "")
    .trim();
}

/** Splits `**Label:** rest`, `**Label** rest` and `Label: rest`. */
function labelOf({ text }: Line): { label: string; rest: string } {
  const match = /^[^\p{L}*_]{0,4}(?:(\*{1,2}|_{1,2})(.{1,100}?)\1|([^:：]{1,100})[:：])(.*)$/u.exec(text);
  if (!match) return { label: text, rest: "" };
  return { label: plain(match[2] ?? match[3] ?? ""), rest: (match[4] ?? "").replace(/^[\s:：—–-]+/, "") };
}

/** One case for each paragraph and list item. A line that only introduces a list is none. */
function casesIn(lines: Line[]): string[] {
  const cases: string[] = [];
  for (const { text, continues } of lines) {
    const before = continues ? (cases.pop() ?? "") : "";
    const isOwnCase = /^[•·❌✗]/u.test(text) || ANNOUNCES.test(before);
    const own = plain(text.replace(/^[•·❌✗]\s*/u, ""));
    if (isOwnCase) cases.push(before, own);
    else cases.push(shorten(`${before} ${own}`.trim(), MAX_LENGTH));
  }
  return cases.filter((text) => !ANNOUNCES.test(text));
}

function turnsToUses(line: Line): boolean {
  const { label } = labelOf(line);
  const isTitle = line.heading > 0 || (line.depth === 0 && label !== line.text);
  return isTitle && isUseForTitle(label);
}

/** Whether `line` is still part of what the heading or label at `start` announces. */
function belongsTo(start: Line, previous: Line, line: Line): boolean {
  if (turnsToUses(line)) return false;
  if (start.heading) return !line.heading || line.heading > start.heading;
  if (line.heading) return false;
  if (line.continues) return line.depth > start.depth || !/^\*\*.+[:：]/.test(line.text);
  if (line.depth > start.depth) return true;
  return previous === start && start.depth === 0 && labelOf(start).rest === "" && !line.text.startsWith("**");
}

function casesInProse(lines: Line[]): string[] {
  return casesIn(lines).flatMap((paragraph) =>
    paragraph
      .split(/(?<=[.!?]) +|(?<=[。！？；])/)
      .flatMap((sentence, index, all) => caseInSentence(sentence, all[index - 1]) ?? []),
  );
}

/** The cases that a skill's instructions say it is not for, in English or Chinese. */
export function findNotFor(markdown: string): string[] {
  const lines = markdownLines(markdown);
  const sections: string[][] = [];
  const elsewhere: Line[] = [];
  for (let index = 0; index < lines.length; ) {
    const start = lines[index++] as Line;
    const { label, rest } = start.heading ? { label: plain(start.text), rest: "" } : labelOf(start);
    if (!isNotForTitle(label)) {
      if (!start.heading) elsewhere.push(start);
      continue;
    }
    const section = [{ ...start, text: rest, continues: false }];
    while (index < lines.length && belongsTo(start, lines[index - 1] as Line, lines[index] as Line))
      section.push(lines[index++] as Line);
    // A subheading over a list only groups its cases.
    sections.push(
      casesIn(section.filter((line, at) => at === 0 || !(line.heading && section[at + 1]?.depth))),
    );
  }
  const cases = [...sections.flat(), ...casesInProse(elsewhere)].filter((text) => /\p{L}/u.test(text));
  return [...new Set(cases.map((text) => shorten(text, MAX_LENGTH)))].slice(0, MAX_CASES);
}
