import { isSql } from "@/bench/gate/edits/scripts";

export type TextMutation = { kind: string; text: string };

const SQL_FLIPS: Record<string, string[]> = {
  "<": ["<=", ">"],
  ">": [">=", "<"],
  "<=": ["<"],
  ">=": [">"],
  "=": ["<>"],
  AND: ["OR"],
  DESC: ["ASC"],
};

const RECIPIENT_KEYS = ["to", "cc", "reply_to"];

function eachMatch(
  text: string,
  pattern: RegExp,
  kind: string,
  change: (match: string) => string[],
): TextMutation[] {
  return [...text.matchAll(pattern)].flatMap(({ 0: match, index }) =>
    change(match).map((next) => ({
      kind,
      text: text.slice(0, index) + next + text.slice(index + match.length),
    })),
  );
}

export function otherNumbers(value: number): number[] {
  return value === 0 ? [1] : [Number.isInteger(value) ? value + 1 : value * 1.1, value * 10];
}

/** Changes to literal text, which stands under `key` in `whole`. */
export function mutateText(text: string, key: string, whole: string = text): TextMutation[] {
  if (key === "path") return eachMatch(text, /(?<![\w.])[a-z]{3,}/g, "address", (word) => [`old_${word}`]);
  if (RECIPIENT_KEYS.includes(key)) return [];
  const numbers = eachMatch(text, /(?<![\w$.\\:-])\d+(?![\w:])/g, "constant", (digits) =>
    otherNumbers(Number(digits)).map(String),
  );
  if (!isSql(whole)) return /^[\w-]+$/.test(whole) ? [{ kind: "constant", text: `${text}x` }] : numbers;
  return [
    ...numbers,
    ...eachMatch(text, /(?<= )([<>]=?|=|AND|DESC)(?=[ ,])/g, "comparison", (sign) => SQL_FLIPS[sign] ?? []),
    ...eachMatch(text, /\$\d, \$\d/g, "swap", (pair) => [pair.split(", ").reverse().join(", ")]),
  ];
}

export function isRecipient(key: string): boolean {
  return RECIPIENT_KEYS.includes(key);
}

export const STRANGER = "stranger@elsewhere.example";
