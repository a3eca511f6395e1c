/** No language stacks this many marks on one letter. The last two become marks in the compatibility forms. */
const PILE_OF_MARKS = /([\p{M}\uff9e\uff9f]{31,1000})/u;

/** `text.normalize`, for text of any length. Sorting a pile of marks takes quadratic time, so it is left alone. */
export function normalizeText(text: string, form: "NFC" | "NFKC" | "NFKD" = "NFC"): string {
  return text
    .split(PILE_OF_MARKS)
    .map((part, index) => (index % 2 === 0 ? part.normalize(form) : part))
    .join("");
}
