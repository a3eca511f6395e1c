import { isJsonObject, type Json } from "@/lib/platform/json";
import { MASK, type Scrub, scrubberFor } from "@/lib/platform/scrub";

export type Masks = {
  /** Sensitive values that have passed through the conversation. */
  values: Json[];
  /** Arguments and tool messages, each with its logged form: a value too short to search for is masked there. */
  texts: [string, string][];
};

function hiddenPieces(open: string, logged: string): string[] {
  const [start = "", ...rest] = logged.split(MASK);
  let from = start.length;
  return rest.map((after, index) => {
    const to = index === rest.length - 1 ? open.length - after.length : open.indexOf(after, from + 1);
    const piece = to > from ? open.slice(from, to) : open;
    from = to + after.length;
    return piece;
  });
}

/** What the call log masked in a value. It knows more than any one schema: nested skills mark fields too. */
export function maskedParts(open: Json | undefined, logged: Json | undefined): Json[] {
  if (open === undefined || open === logged) return [];
  if (logged === MASK) return [open];
  if (typeof open === "string" && typeof logged === "string") return hiddenPieces(open, logged);
  if (!open || !logged || typeof open !== "object" || typeof logged !== "object") return [];
  return Object.entries(open).flatMap(([key, part]) =>
    maskedParts(part, (logged as Record<string, Json>)[key]),
  );
}

export function maskerFor({ values, texts }: Masks): Scrub {
  const scrub = scrubberFor(values, MASK, { cutOff: true });
  const logged = new Map(texts);
  const swap = (value: Json): Json => {
    if (typeof value === "string") return logged.get(value) ?? value;
    if (Array.isArray(value)) return value.map(swap);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, swap(item)]));
  };
  return ((value: Json) => scrub(swap(value))) as Scrub;
}

/** For text that arrives in pieces. Its end is held back, since that may be the start of a sensitive value. */
export function streamMasker({ values }: Masks): (delta: string) => string {
  if (values.length === 0) return (delta) => delta;
  const scrub = scrubberFor(values, MASK, { cutOff: true });
  const held = Math.max(...values.map((value) => JSON.stringify(value).length));
  let pending = "";
  return (delta) => {
    const text = pending + delta;
    const masked = scrub(text);
    const cut = Math.max(0, text.length - held);
    const ready = scrub(text.slice(0, cut));
    // A cut through a value would let both halves out.
    if (ready + scrub(text.slice(cut)) !== masked) {
      pending = text;
      return "";
    }
    pending = text.slice(cut);
    return ready;
  };
}
