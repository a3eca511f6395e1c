/** A list for a message: "a, b, c, d, e and 12 more". */
export function someOf(names: string[], shown = 5): string {
  const more = names.length - shown;
  return names.slice(0, shown).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
