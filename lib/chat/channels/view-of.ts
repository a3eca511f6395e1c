import { setImmediate as nextTurn } from "node:timers/promises";
import type { Release } from "@/lib/routing/catalogue-skill";
import type { Entry } from "@/lib/routing/search/entry";
import type { SearchEngine } from "@/lib/routing/search/search-engine";
import { SkillIndex } from "@/lib/routing/search/skill-index";
import { compileKernel, VectorTable } from "@/lib/routing/search/vector-table";
import { View } from "@/lib/routing/search/view";
import type { SkillDefinition } from "@/lib/skills/document";

/** Live calls get a turn in between, since a large library takes a while. */
const ENTRIES_AT_ONCE = 200;

const made = new WeakMap<SkillDefinition, { model: object | undefined; entry: Entry }>();
let kernel: Promise<WebAssembly.Module> | undefined;

async function entryOf(
  { indexer, embedder }: SearchEngine,
  key: string,
  { definition }: Release,
): Promise<Entry> {
  const published = indexer.index.find(key);
  if (published?.definition === definition) return published;
  const model = embedder.ready;
  const known = made.get(definition);
  if (known && known.model === model) return known.entry;
  const entry = await indexer.entryNow(definition);
  if (entry.vector || !model) made.set(definition, { model, entry });
  return entry;
}

/** What search would see if exactly these releases, by skill key, were the published ones. */
export async function viewOf(
  search: SearchEngine,
  releases: Map<string, Release>,
  agent: string,
): Promise<View> {
  const { tags, lessons } = search.indexer.index;
  const model = search.embedder.ready;
  const index = new SkillIndex();
  if (model) {
    kernel ??= compileKernel();
    index.resetVectors(new VectorTable(await kernel, model.dimensions));
  }
  index.tags = tags;
  for (const [key, learned] of lessons) index.lessons.set(key, learned);
  for (const [key, release] of releases) {
    index.put(await entryOf(search, key, release));
    if (index.entries.length % ENTRIES_AT_ONCE === 0) await nextTurn();
  }
  return new View(index, () => true, { agent });
}
