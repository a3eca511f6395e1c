import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";
import { normalizeText } from "@/lib/skills/normalize-text";

/** Words that shape a request and say nothing of its subject. */
const FILLER = new Set(
  `a about all also am an and any are as at be been but by can could d did do does for from had has have he
  hello help her hey hi his how i if in into is it its just kindly let like ll m may me might my need of on or
  our please re s she should so some t than thank thanks that the their them then there these they this those to
  us ve want was we were what when where which who why will with would you your
  的 了 吗 呢 吧 啊 我 你 您 是 在 和 有 请 帮 想 要 能 这 那 个 我们 我的 我想 可以 一下 一个 一些 需要 什么 帮我 帮忙`.split(
    /\s+/,
  ),
);

const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー";
// Runs are bounded, since segmenting takes time that grows faster than their length.
const RUN = new RegExp(`([${UNSPACED}]{1,100})|(?:(?![${UNSPACED}])[\\p{L}\\p{M}]){1,64}|\\p{N}{1,64}`, "gu");
const CASE_CHANGE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const LATIN_ACCENT = /(?<=[a-z])[\u0300-\u036f]+/g;

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

const stems = new LRUCache<string, string>({ max: 50_000, memoMethod: (word) => stemmer(word) });

/** `getHTTPStatus` and `get_http_status` both become three words. */
export function splitName(name: string): string {
  return name
    .replace(CASE_CHANGE, " ")
    .replace(/[_.-]+/g, " ")
    .trim();
}

/** Letter case, accents and full-width forms make no difference. */
function fold(text: string): string {
  return normalizeText(normalizeText(text, "NFKD").toLowerCase().replace(LATIN_ACCENT, ""));
}

function segment(run: string): string[] {
  return Array.from(segmenter.segment(run), (piece) => piece.segment);
}

/** A dictionary cuts the same phrase differently in different sentences, so each pair of characters counts too. */
function unspacedTerms(run: string): string[] {
  const characters = [...run];
  const pairs = characters.slice(1).map((character, at) => characters[at] + character);
  return [...segment(run), ...pairs];
}

/** What a text is matched by: its stemmed words, without filler. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [run, unspaced] of fold(text.replace(CASE_CHANGE, " ")).matchAll(RUN)) {
    if (unspaced) terms.push(...unspacedTerms(run).filter((term) => !FILLER.has(term)));
    else if (!FILLER.has(run)) terms.push(stems.memo(run));
  }
  return terms;
}

/** A form in which one text includes another only as whole words, whatever their endings and punctuation. */
export function phraseOf(text: string): string {
  const units = Array.from(fold(text).matchAll(RUN), ([run, unspaced]) =>
    unspaced ? [...run].join(" ") : stems.memo(run),
  );
  return ` ${units.join(" ")} `;
}

/** The words as they were written, in lower case. */
export function wordsOf(text: string): string[] {
  return [...text.toLowerCase().matchAll(RUN)].flatMap(([run, unspaced]) =>
    unspaced ? segment(run) : [run],
  );
}
