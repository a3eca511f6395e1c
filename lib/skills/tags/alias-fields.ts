import type { Dictionary } from "./read-dictionary";

/** From each alias to its tag, which is what guards an edit of the dictionary. */
export function aliasFields({ items }: Pick<Dictionary, "items">): Record<string, string> {
  return Object.fromEntries(items.flatMap(({ tag, aliases }) => aliases.map((alias) => [alias, tag])));
}
