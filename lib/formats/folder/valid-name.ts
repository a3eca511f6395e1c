import { hash } from "node:crypto";
import { nameSchema } from "@/lib/platform/text";
import { normalizeText } from "@/lib/skills/normalize-text";

const MAX_LENGTH = 64;

/** The same text always gives the same name. Where letters are lost, a hash keeps two names apart. */
export function validName(written: string): string {
  const text = normalizeText(written.trim(), "NFKC");
  if (nameSchema.safeParse(text).success) return text;
  const unaccented = normalizeText(text, "NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = unaccented
    .split(/[^a-z0-9_]+/)
    .filter(Boolean)
    .join("-");
  const losesLetters = /(?![a-z0-9])[\p{L}\p{N}+#]/u.test(unaccented);
  if (slug && slug.length <= MAX_LENGTH && !losesLetters) return slug;
  const mark = hash("sha256", text).slice(0, 8);
  return `${slug.slice(0, MAX_LENGTH - mark.length - 1) || "skill"}-${mark}`;
}
