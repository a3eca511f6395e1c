import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { SkillDefinition, SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { shownText } from "./known-requests";
import { examplesOf } from "./search/entry";
import { type KnownRequest, previewRouting } from "./search/preview-routing";
import type { RoutingServices } from "./services";

const request = {
  query: z.string(),
  example_of: z
    .string()
    .optional()
    .describe("The skill that has it as an example. Left out for a real search."),
};

export const routingChangesSchema = z.object({
  gained: z.array(z.object({ ...request, from: z.string().nullable() })),
  lost: z.array(z.object({ ...request, to: z.string().nullable() })),
  taken_examples: z
    .array(z.object({ query: z.string(), from: z.string(), to: z.string().nullable() }))
    .describe("The examples that would no longer find their own skill."),
  checked: z.int(),
  unchecked: z.int().describe("Requests that were still waiting for the embedding model."),
});

export type RoutingChanges = z.output<typeof routingChangesSchema>;

const SEARCHED_FIELDS = ["description", "not_for", "tags", "trigger", "examples", "input_schema"] as const;

export function readsAlikeInSearch(one: SkillDefinition | undefined, other: SkillDefinition): boolean {
  return SEARCHED_FIELDS.every((field) => isDeepStrictEqual(one?.[field], other[field]));
}

/** The same words may be an example and a search of several agents. They are listed once, as the example. */
function distinct<Item extends { request: KnownRequest }>(
  items: Item[],
  otherSkill: (item: Item) => string | null,
): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(`${otherSkill(item)} ${item.request.text}`).size);
}

/** The known requests that publishing this document would send to its skill, or away from it. */
export async function routingChanges(
  services: RoutingServices,
  document: SkillDocument,
  known: KnownRequest[],
  waitMs?: number,
): Promise<RoutingChanges> {
  const { name } = document;
  // A skill that nobody has been granted yet is shown as it would be once they are.
  const granted = document.allowed_agents ?? services.catalogue.find(name)?.allowedAgents ?? [];
  const allowed_agents = granted.length > 0 || services.catalogue.find(name)?.stable ? granted : ["*"];
  // No agent sees both a sample skill and a real one, so neither can take the other's examples.
  const isSample = (skill: string): boolean => Boolean(services.catalogue.find(skill)?.isSample);
  const contested = known.filter(({ owner }) => !owner || isSample(owner) === isSample(name));
  const preview = await previewRouting(services, { ...document, allowed_agents }, contested, { waitMs });
  const gain = ({ request, from }: (typeof preview.gained)[number]): RoutingChanges["gained"][number] => ({
    query: shownText(request),
    from,
    example_of: request.owner,
  });
  const loss = ({ request, to }: (typeof preview.lost)[number]): RoutingChanges["lost"][number] => ({
    query: shownText(request),
    to,
    example_of: request.owner,
  });
  const kept = examplesOf(document);
  return {
    gained: distinct(preview.gained, ({ from }) => from).map(gain),
    lost: distinct(preview.lost, ({ to }) => to).map(loss),
    taken_examples: [
      ...preview.gained
        .map(gain)
        .flatMap(({ query, from, example_of }) => (from === example_of ? { query, from, to: name } : [])),
      ...preview.lost
        .map(loss)
        .flatMap(({ query, to, example_of = "" }) =>
          skillKey(example_of) === skillKey(name) && kept.includes(query) ? { query, from: name, to } : [],
        ),
    ],
    checked: contested.length - preview.unchecked,
    unchecked: preview.unchecked,
  };
}
