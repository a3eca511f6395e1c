import fc from "fast-check";

/** Text made of a language's own tokens, which gets further into a parser than random characters do. */
export function soup(tokens: string[], maxLength = 12): fc.Arbitrary<string> {
  const stray = fc.constantFrom("\0", "\ud800", "\u2028", "\u0301", "\ufeff", "库", "😀", "\r", "\t", "\\");
  const token = fc.oneof({ arbitrary: fc.constantFrom(...tokens), weight: 12 }, stray);
  return fc.array(token, { maxLength, size: "max" }).map((parts) => parts.join(""));
}

/** JSON of these words, and of the names that mean something to JavaScript. */
export function oddJson(words: string[]): fc.Arbitrary<unknown> {
  const word = fc.constantFrom(...words, "", "__proto__", "constructor", "toString", "\ud800", "\0");
  return fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, false, 0, -1, 1.5, 1e21, { toString: 1 }, [{ toString: 1 }]),
      word,
      fc.array(tie("value"), { maxLength: 3 }),
      fc.array(fc.tuple(word, tie("value")), { maxLength: 3 }).map(Object.fromEntries),
    ),
  })).value;
}

type Node = Record<string, unknown>;

function placesIn(value: unknown): [Node, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [[value as Node, key], ...placesIn(part)]);
}

/** A sound document in which a few parts are replaced by odd JSON of its own words. */
export function damaged(document: object): fc.Arbitrary<unknown> {
  const words = placesIn(document).flatMap(([node, key]) => [key, node[key]]);
  const part = oddJson([...new Set(words.filter((word) => typeof word === "string"))]);
  return fc.array(fc.tuple(fc.nat(), part), { minLength: 1, maxLength: 3 }).map((changes) => {
    const copy = structuredClone(document);
    const places = placesIn(copy);
    for (const [at, value] of changes) {
      const [node, key] = places[at % places.length] as [Node, string];
      node[key] = value;
    }
    return copy;
  });
}

/** Sorting these into Unicode's order takes minutes. */
export const PILE_OF_MARKS = `a${"\u0301".repeat(240_000)}${"\u0316".repeat(240_000)}`;
