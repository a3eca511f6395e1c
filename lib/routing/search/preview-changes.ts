import { setImmediate, setTimeout } from "node:timers/promises";
import { chunk } from "es-toolkit/array";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { RoutingServices } from "@/lib/routing/services";
import { skillKey } from "@/lib/skills/find-skill";
import { firstFor } from "./first-result";
import type { Indexer } from "./indexer";
import type { KnownRequest } from "./preview-routing";
import { isEmbedded } from "./request";
import { type Audience, audienceKey, isShownTo } from "./search-engine";
import { SkillIndex } from "./skill-index";
import { compileKernel, VectorTable } from "./vector-table";
import { View } from "./view";

const MODEL_WAIT_MS = 5_000;
/** In a very large library, the requests that are left after this long go unchecked. */
const RANKING_MS = 10_000;
/** Other requests are served between slices. */
const SLICE = 50;

/** `from` and `to` are null where there was, or would be, no result. */
export type Reroute<Known> = { request: Known; from: string | null; to: string | null };

let kernel: Promise<WebAssembly.Module> | undefined;

/** A copy of the index in which these skills are as given. A view has room for only one guest. */
async function indexWith(indexer: Indexer, changed: Map<string, CatalogueSkill>): Promise<SkillIndex> {
  const added = await Promise.all(
    [...changed.values()].flatMap(({ state, stable }) =>
      state === "active" && stable ? indexer.entryNow(stable.definition) : [],
    ),
  );
  const kept = indexer.index.entries.flatMap((entry) => (entry && !changed.has(entry.key) ? entry : []));
  const entries = [...kept, ...added];
  const dimensions = entries.find(({ vector }) => vector)?.vector?.bytes.length;
  const index = new SkillIndex();
  if (dimensions) {
    kernel ??= compileKernel();
    index.resetVectors(new VectorTable(await kernel, dimensions));
  }
  index.tags = indexer.index.tags;
  for (const entry of entries) index.put(entry);
  for (const [key, lessons] of indexer.index.lessons) index.lessons.set(key, lessons);
  return index;
}

/** The known requests whose first result would change if all these skills became as given. Put the likeliest first. */
export async function previewChanges<Known extends KnownRequest>(
  { search, catalogue }: Pick<RoutingServices, "search" | "catalogue">,
  skills: CatalogueSkill[],
  known: Known[],
): Promise<{ reroutes: Reroute<Known>[]; checked: number }> {
  const { indexer } = search;
  for (const slice of chunk(known, SLICE)) {
    search.prepare(slice.map(({ text }) => text));
    await setImmediate();
  }
  await Promise.race([indexer.drained(), setTimeout(MODEL_WAIT_MS, undefined, { ref: false })]);
  const changed = new Map(skills.map((skill) => [skillKey(skill.name), skill]));
  const index = await indexWith(indexer, changed);

  const views = new Map<string, View>();
  function viewAfter(audience: Audience): View {
    const admits = ({ key }: { key: string }): boolean => {
      const skill = changed.get(key) ?? catalogue.find(key);
      return skill !== undefined && isShownTo(catalogue, skill, audience);
    };
    const view =
      views.get(audienceKey(audience)) ?? new View(index, admits, { agent: audience.caller?.agent.name });
    views.set(audienceKey(audience), view);
    return view;
  }

  const reroutes: Reroute<Known>[] = [];
  const deadline = performance.now() + RANKING_MS;
  let checked = 0;
  for (const [at, asked] of known.entries()) {
    if (at % SLICE === 0) await setImmediate();
    if (performance.now() > deadline) break;
    const request = indexer.read(asked.text);
    if (search.embedder.ready && !isEmbedded(request)) continue;
    const audience = search.audienceOf(asked);
    const to = firstFor(viewAfter(audience), request)?.definition.name ?? null;
    const from = firstFor(search.viewFor(audience), request)?.definition.name ?? null;
    if (from !== to) reroutes.push({ request: asked, from, to });
    checked++;
  }
  return { reroutes, checked };
}
