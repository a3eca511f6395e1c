import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { requireDocument } from "@/lib/authoring/require-document";
import { routingChanges, routingChangesSchema } from "@/lib/routing/routing-changes";
import { examplesOf } from "@/lib/routing/search/entry";
import type { RoutingServices } from "@/lib/routing/services";
import type { SkillDocument } from "@/lib/skills/document";
import { previewSkill } from "./preview-skill";

const MAX_NEW_EXAMPLES = 20;
const WAIT_MS = 1_000;

export const editPreviewSchema = routingChangesSchema.extend({
  new_examples: z
    .array(z.object({ query: z.string(), from: z.string().nullable(), to: z.string().nullable() }))
    .describe("The last 20 examples that the document adds, with the first result now and afterwards."),
});

export type EditPreview = z.output<typeof editPreviewSchema>;

async function routeNewExamples(
  services: RoutingServices,
  document: SkillDocument,
): Promise<EditPreview["new_examples"]> {
  const stable = services.catalogue.find(document.name)?.stable?.definition;
  const published = new Set(stable && examplesOf(stable));
  const added = examplesOf(document)
    .filter((text) => !published.has(text))
    .slice(-MAX_NEW_EXAMPLES);
  if (added.length === 0) return [];
  const requests = added.map((text) => ({ text, owner: document.name }));
  const { gained, lost, unchecked } = await routingChanges(services, document, requests, WAIT_MS);
  if (unchecked > 0) return [];
  const audience = services.search.audienceOf({ owner: document.name });
  return Promise.all(
    added.map(async (query) => {
      const from =
        (await services.search.find(query, { ...audience, limit: 1 })).matches[0]?.skill.name ?? null;
      if (gained.some((change) => change.query === query)) return { query, from, to: document.name };
      const loss = lost.find((change) => change.query === query);
      return { query, from, to: loss ? loss.to : from };
    }),
  );
}

/** An example is no known request until it is published, yet its author wants to see that it works. */
export const previewEdit = verb({
  access: previewSkill.access,
  scope: { skill: "name" },
  input: previewSkill.input,
  run: async (services: RoutingServices, actor, input): Promise<EditPreview> => ({
    ...(await previewSkill(services, actor, input)),
    new_examples: await routeNewExamples(services, requireDocument(input.document, input.name)),
  }),
});
