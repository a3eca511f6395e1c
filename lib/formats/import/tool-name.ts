import { hash } from "node:crypto";
import { normalizeText } from "@/lib/skills/normalize-text";

const MAX_LENGTH = 64;
const MARK_LENGTH = 6;

/** Sets a name apart from others that were written differently and came out alike. */
export function markedName(name: string, written: string): string {
  const mark = hash("sha256", written).slice(0, MARK_LENGTH);
  return `${name.slice(0, MAX_LENGTH - MARK_LENGTH - 1) || "skill"}_${mark}`;
}

/** A valid name that keeps the case, which tells a function's words apart. The same text always gives the same name. */
export function toolName(written: string): string {
  const unaccented = normalizeText(written, "NFKD").replace(/\p{M}/gu, "");
  const name = unaccented
    .split(/[^\w-]+/)
    .filter(Boolean)
    .join("_");
  const losesLetters = /(?!\w)[\p{L}\p{N}]/u.test(unaccented);
  return name && name.length <= MAX_LENGTH && !losesLetters ? name : markedName(name, written);
}
