import type { Catalogue } from "./catalogue";
import type { Release } from "./catalogue-skill";

/** The releases that a call to this one is passed on to, in order. Empty unless it is a redirect. */
export function redirectChain(catalogue: Catalogue, release: Release): Release[] {
  const chain: Release[] = [];
  for (let { successor } = release; successor; ) {
    const next = catalogue.find(successor)?.stable;
    if (!next || chain.includes(next)) break;
    chain.push(next);
    successor = next.successor;
  }
  return chain;
}

/** A name, then those of the skills that it has been merged into. Models are offered only the last. */
export function namesThroughMerges(catalogue: Catalogue, name: string): string[] {
  const stable = catalogue.find(name)?.stable;
  const chain = stable?.merged ? redirectChain(catalogue, stable) : [];
  return [name, ...chain.map(({ definition }) => definition.name)];
}
