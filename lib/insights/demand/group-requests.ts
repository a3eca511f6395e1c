import { isEmbedded, type Request } from "@/lib/routing/search/request";
import type { SearchMode } from "@/lib/routing/search/search-engine";
import type { SkillIndex } from "@/lib/routing/search/skill-index";
import { likenessByMeaning, likenessByWords } from "./likeness";
import { linkGroups } from "./link-groups";
import type { Pace } from "./pace";

/** The least average likeness at which two groups are one. bench/demand tunes them. */
export const THRESHOLDS: Record<SearchMode, number> = { hybrid: 0.5, lexical: 0.14 };

export function modeOf(requests: Request[]): SearchMode {
  return requests.length > 0 && requests.every(isEmbedded) ? "hybrid" : "lexical";
}

/** Groups of requests that ask for the same thing, each with its most typical request first. */
export async function groupRequests(
  requests: Request[],
  index: Pick<SkillIndex, "cosine">,
  pace: Pace,
  threshold = THRESHOLDS[modeOf(requests)],
): Promise<Request[][]> {
  const measure = (some: Request[]): Promise<Float32Array[]> =>
    modeOf(requests) === "hybrid" ? likenessByMeaning(some, index, pace) : likenessByWords(some, pace);
  const groups: Request[][] = [];
  for (const places of await linkGroups(await measure(requests), threshold, pace)) {
    const members = places.sort((a, b) => a - b).map((at) => requests[at] as Request);
    const rated: { request: Request; typicality: number }[] = [];
    for (const [at, row] of (await measure(members)).entries()) {
      rated.push({ request: members[at] as Request, typicality: row.reduce((sum, alike) => sum + alike, 0) });
      await pace();
    }
    groups.push(rated.sort((a, b) => b.typicality - a.typicality).map(({ request }) => request));
  }
  return groups;
}
