const SHOWN = 5;

/** A list for a message: "a, b, c, d, e and 12 more". */
export function someOf(names: string[]): string {
  const more = names.length - SHOWN;
  return names.slice(0, SHOWN).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
