import { fieldNamed } from "./field-names";

const PAIR = /^( *(?:- +)?)([\p{L}\p{N}_-]+) *:(?:\s+(.*))?$/su;

export type Mended = { text: string; key: string; line: number };

/** Slips that have one reading: tabs as indentation, and a field with a stray space, a wide colon or no space after it. */
export function tidyYaml(text: string): string {
  return text
    .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll("\t", "  ").replaceAll("\u00a0", " "))
    .replace(/^ (?=(name|description|version|license|author|tags):)/gm, "")
    .replace(/^([\w-]+) *[:：][^\S\n]*/gm, (written, key: string) =>
      fieldNamed(key) ? `${key}: ` : written,
    );
}

function unquoted(text: string): string {
  return /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text;
}

/** A broken list or map must not pass for a sentence. */
function canBeProse(key: string, indent: number, value: string): boolean {
  if (key.toLowerCase() === "description") return value !== "" || indent === 0;
  if (/^[[{]/.test(value)) return value.startsWith("{{") || (indent === 0 && !fieldNamed(key));
  return value !== "";
}

/**
 * Quotes the value that covers a line (counted from 0), for prose that was typed without quotes.
 * Undefined where that value is not plainly prose. The number of lines stays the same.
 */
export function quoteValueAt(text: string, line: number): Mended | undefined {
  const lines = text.split("\n");
  const first = lines.findLastIndex((each, index) => index <= line && PAIR.test(each));
  const [, lead = "", key = "", value = ""] = PAIR.exec(lines[first] ?? "") ?? [];
  if (first < 0 || !canBeProse(key, lead.length, value)) return undefined;

  const isNext = (each: string): boolean =>
    (PAIR.exec(each)?.[1]?.length ?? Infinity) <= lead.length ||
    (/^ *[-#]/.test(each) && each.search(/\S/) <= lead.length);
  const following = lines.slice(first + 1);
  const end = following.findIndex(isNext);
  const rest = end < 0 ? following : following.slice(0, end);
  // A field that is only indented wrongly would vanish into the text.
  if (rest.some((each) => fieldNamed(PAIR.exec(each)?.[2] ?? "") && !/^\s*[A-Z]/.test(each)))
    return undefined;

  const prose = [value.replace(/^[|>][+-]?\s*$/, ""), ...rest]
    .map((each) => each.trim())
    .filter(Boolean)
    .join(" ");
  const quoted = `${lead}${key}: ${JSON.stringify(unquoted(prose))}`;
  if (quoted === lines[first] && rest.every((each) => !each.trim())) return undefined;
  const mended = [...lines.slice(0, first), quoted, ...rest.map(() => ""), ...following.slice(rest.length)];
  return { text: mended.join("\n"), key, line: first };
}
