import type { RoutingServices } from "@/lib/routing/services";
import type { SkillDefinition } from "@/lib/skills/document";
import type { Entry } from "./entry";
import { View } from "./view";

/** `similarity` runs from 0 to 1. From about 0.6, two skills compete for the same requests. */
export type LookAlike = { name: string; description: string; similarity: number };

function wordCosine(view: View, a: Entry, b: Entry): number {
  const product = (left: Entry, right: Entry): number => {
    let sum = 0;
    for (const [term, weight] of left.terms) {
      const other = right.terms.get(term);
      if (other) sum += weight * other * view.rarity(term) ** 2;
    }
    return sum;
  };
  const shared = product(a, b);
  return shared && shared / Math.sqrt(product(a, a) * product(b, b));
}

/** The published skills that are most like a definition, apart from its own, whoever may use them. Samples match only samples. */
export async function findLookAlikes(
  { search }: Pick<RoutingServices, "search">,
  definition: SkillDefinition,
  limit = 5,
): Promise<LookAlike[]> {
  const guest = await search.indexer.entryNow(definition);
  const peers = new Set(search.viewFor(search.audienceOf({ owner: definition.name })).members);
  const view = new View(search.indexer.index, (entry) => entry.key !== guest.key && peers.has(entry), {
    guest,
  });
  return view.members
    .flatMap((entry) => {
      if (!entry) return [];
      const { name, description } = entry.definition;
      const similarity =
        guest.vector && entry.vector
          ? view.index.cosine(guest.vector, entry.vector)
          : wordCosine(view, guest, entry);
      return similarity > 0 ? [{ name, description, similarity: Math.min(1, similarity) }] : [];
    })
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, limit);
}
