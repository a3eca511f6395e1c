import { z } from "zod";
import { rule } from "./message";

/** Text that goes into a column of its own. Postgres cannot store NUL or half a surrogate pair. */
export function plainText(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength, rule("input.too_long", { max: maxLength }))
    .refine((text) => text === storable(text), rule("input.broken_character"));
}

export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** The name of a skill, an agent or a connection. */
export const nameSchema = z.string().regex(/^[a-zA-Z0-9_-]{1,64}$/, rule("input.bad_name"));

export function commaList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
