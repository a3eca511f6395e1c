import type { Json } from "@/lib/platform/json";
import { isJsonContainer } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";

const BLANK = "…";
const MAX_READ_CHARACTERS = 2_000;
const MAX_KEPT_CHARACTERS = 160;
const MAX_VALUES = 200;

/** A word with an @ or a digit in it, or the path of an address. Statuses such as "answered 503" tell causes apart, and stay. */
const CHANGING =
  /\b(?:answered|status|HTTP) [1-5]\d\d\b|(?<=\/\/[^\s/]{1,253})\/[^\s"']*|[\w.+-]{0,64}[@\d](?:[\w.+@:-]*\w)?/g;

function gatherTexts(value: Json, texts: string[]): string[] {
  if (typeof value === "string") texts.push(value.trim());
  else if (isJsonContainer(value)) {
    for (const item of Object.values(value)) if (texts.length < MAX_VALUES) gatherTexts(item, texts);
  }
  return texts;
}

/** Replaces `value` where it is not part of a longer word. */
function blankWord(text: string, value: string): string {
  return text.replaceAll(value, (_match, at: number) => {
    const joins = (inner = "", outer = ""): boolean => /^[a-z]{2}$/i.test(inner + outer);
    return joins(value[0], text[at - 1]) || joins(value.at(-1), text[at + value.length]) ? value : BLANK;
  });
}

/** A message without what changes from call to call, so that like failures are counted together. */
export function blankValues(message: string, input: Json): string {
  const values = gatherTexts(input, [])
    .filter((value) => value.length > 1)
    .sort((one, other) => other.length - one.length);
  const [line = ""] = message.slice(0, MAX_READ_CHARACTERS).split("\n", 1);
  const general = values
    .reduce(
      (text, value) => blankWord(blankWord(text, value), encodeURIComponent(value.toWellFormed())),
      line,
    )
    .replaceAll(CHANGING, (found) => (found.includes(" ") ? found : BLANK));
  return shorten(storable(general), MAX_KEPT_CHARACTERS);
}
