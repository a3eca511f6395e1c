/** Prisma passes `%` and `_` on to LIKE as wildcards. */
export function literally(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}

/** A filter for a column that has this text in it, in any letter case. With no text, it lets every row through. */
export function containing(text: string | undefined): { contains: string | undefined; mode: "insensitive" } {
  return { contains: text && literally(text), mode: "insensitive" };
}
