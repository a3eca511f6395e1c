import { shorten } from "@/lib/platform/shorten";
import { termsOf, wordsOf } from "@/lib/routing/search/words";

const NAME_WORDS = 3;
/** For requests with no word that a name may hold, such as those in Chinese. */
const UNNAMED = "new_skill";
const NAME_WORD = /^[a-z]{2,18}$/;
const QUOTED = { requests: 3, characters: 120 };

/** The words that most of the requests share, in the order in which they first come. */
function sharedWords(requests: string[]): string[] {
  const byStem = new Map<string, { word: string; place: number; requests: Set<string> }>();
  for (const request of requests) {
    for (const written of wordsOf(request)) {
      const word = written.normalize("NFKD").replace(/\p{M}/gu, "");
      const [stem] = NAME_WORD.test(word) ? termsOf(word) : [];
      if (!stem) continue;
      const seen = byStem.get(stem) ?? { word, place: byStem.size, requests: new Set<string>() };
      seen.requests.add(request);
      byStem.set(stem, seen);
    }
  }
  const ranked = [...byStem.values()].sort((a, b) => b.requests.size - a.requests.size);
  const shared = ranked.filter((seen) => seen.requests.size > 1);
  return (shared.length > 0 ? shared : ranked)
    .slice(0, NAME_WORDS)
    .sort((a, b) => a.place - b.place)
    .map(({ word }) => word);
}

export function nameFrom(requests: string[], isTaken: (name: string) => boolean): string {
  const base = sharedWords(requests).join("_") || UNNAMED;
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base}_${number}`;
  return name;
}

/** Only quotes. What the skill does is for its author to say. */
export function descriptionFrom(requests: string[]): string {
  const quotes = requests
    .slice(0, QUOTED.requests)
    .map((request) => `“${shorten(request.replace(/\s+/g, " "), QUOTED.characters)}”`);
  return `Use for requests such as ${new Intl.ListFormat("en", { type: "disjunction" }).format(quotes)}.`;
}
