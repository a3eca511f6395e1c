import type { Json } from "./json";
import { MASK } from "./scrub";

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

/** The parts of a value that its masked form hides. */
export function maskedParts(open: Json | undefined, logged: Json | undefined): Json[] {
  if (open === undefined || open === logged) return [];
  if (logged === MASK) return [open];
  if (typeof open === "string" && typeof logged === "string") return hiddenPieces(open, logged);
  if (!open || !logged || typeof open !== "object" || typeof logged !== "object") return [];
  return Object.entries(open).flatMap(([key, part]) =>
    maskedParts(part, (logged as Record<string, Json>)[key]),
  );
}
