import type { Request } from "@/lib/routing/search/request";
import type { SkillIndex } from "@/lib/routing/search/skill-index";
import type { Pace } from "./pace";

/** The rest of a long request is mostly its details, and would cost time for every pair. */
const MAX_TERMS = 60;
/** Counted as if they were there, so that among a few requests a shared word is not taken for a common one. */
const IMAGINED_REQUESTS = 20;
const NUMBER = /^\p{N}+$/u;

type Posting = { at: number; weight: number };

/** The cosine of each two requests' words, where a word weighs more the fewer requests have it. */
export async function likenessByWords(requests: Request[], pace: Pace): Promise<Float32Array[]> {
  const termLists: string[][] = [];
  const counts = new Map<string, number>();
  for (const { passages } of requests) {
    const terms = passages[0].terms.filter((term) => !NUMBER.test(term)).slice(0, MAX_TERMS);
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    termLists.push(terms);
    await pace();
  }
  const rarity = (term: string): number =>
    1 + Math.log((requests.length + IMAGINED_REQUESTS) / ((counts.get(term) as number) + 1));

  const earlier = new Map<string, Posting[]>();
  const likeness: Float32Array[] = [];
  for (const [at, terms] of termLists.entries()) {
    const row = new Float32Array(requests.length);
    const length = Math.hypot(...terms.map(rarity));
    for (const term of terms) {
      const weight = rarity(term) / length;
      const postings = earlier.get(term) ?? [];
      for (const other of postings) (row[other.at] as number) += weight * other.weight;
      postings.push({ at, weight });
      earlier.set(term, postings);
    }
    addRow(likeness, row);
    await pace();
  }
  return likeness;
}

/** The cosine of each two requests' vectors. */
export async function likenessByMeaning(
  requests: Request[],
  index: Pick<SkillIndex, "cosine">,
  pace: Pace,
): Promise<Float32Array[]> {
  const vectors = requests.map(({ passages }) => passages[0].vector);
  const likeness: Float32Array[] = [];
  for (const [at, vector] of vectors.entries()) {
    const row = new Float32Array(vectors.length);
    for (let other = 0; other < at; other++) row[other] = index.cosine(vector, vectors[other]);
    addRow(likeness, row);
    await pace();
  }
  return likeness;
}

/** The row knows only the requests before its own, and their rows learn of it. */
function addRow(likeness: Float32Array[], row: Float32Array): void {
  const at = likeness.length;
  for (let other = 0; other < at; other++) (likeness[other] as Float32Array)[at] = row[other] as number;
  likeness.push(row);
}
