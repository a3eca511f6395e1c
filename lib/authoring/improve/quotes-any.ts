const QUOTED_WORDS = 6;
const SEGMENTER = new Intl.Segmenter("en", { granularity: "word" });

/** What may single out a person or a record: an address, or anything with four digits. */
const TELLING = /[\w.+-]+@[\w.-]*\w|[\w-]*\d{4}[\w-]*/g;

function wordsOf(text: string): string[] {
  return [...SEGMENTER.segment(text.normalize("NFKC").toLowerCase())].flatMap(({ segment, isWordLike }) =>
    isWordLike ? segment : [],
  );
}

/** Tells whether a text repeats one of these requests, six words of one in a row, or a telling value from one. */
export function quotesAny(requests: string[]): (text: string) => boolean {
  const phrases = requests.flatMap((request) => {
    const words = wordsOf(request);
    const starts = Math.max(1, words.length - QUOTED_WORDS + 1);
    const runs = Array.from({ length: starts }, (_none, at) => words.slice(at, at + QUOTED_WORDS));
    return [...runs, ...(request.match(TELLING) ?? []).map(wordsOf)].map((run) => ` ${run.join(" ")} `);
  });
  return (text) => {
    const said = ` ${wordsOf(text).join(" ")} `;
    return phrases.some((phrase) => said.includes(phrase));
  };
}
