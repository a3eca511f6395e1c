import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { mayReadRequest } from "@/lib/insights/readable";
import { MASK } from "@/lib/platform/scrub";
import { knownRequests, shownText } from "@/lib/routing/known-requests";
import { examplesOf } from "@/lib/routing/search/entry";
import { previewChanges } from "@/lib/routing/search/preview-changes";
import type { KnownRequest } from "@/lib/routing/search/preview-routing";
import type { RoutingServices } from "@/lib/routing/services";
import { type Plan, remarkSchema } from "./plan";
import { afterwards, rewrites, type WorkingCopy } from "./working-copy";

const MAX_LISTED = 500;

export const planPreviewSchema = z.object({
  blockers: z.array(remarkSchema).describe("While there is one, the action is refused."),
  warnings: z.array(remarkSchema),
  routing: z
    .object({
      changes: z
        .array(
          z.object({
            query: z.string().describe("Masked if it is private, or another team's."),
            from: z.string().nullable(),
            to: z.string().nullable(),
            example_of: z.string().nullable().describe("The skill that has it as an example."),
            agent: z.string().nullable().describe("The agent that searched for it."),
          }),
        )
        .describe(`The first ${MAX_LISTED} known requests whose first result would change.`),
      changed: z.int(),
      checked: z.int(),
      unchecked: z.int().describe("Requests that waited for the embedding model, or that time ran out for."),
    })
    .nullable()
    .describe("Null while there is a blocker."),
});

export type PlanPreview = z.output<typeof planPreviewSchema>;
export type RoutingEffect = NonNullable<PlanPreview["routing"]>;

/** Real searches and the changed skills' own examples come first, in case time runs out. */
async function requestsFor(services: RoutingServices, changed: WorkingCopy[]): Promise<KnownRequest[]> {
  const known = await knownRequests(services);
  const names = new Set(changed.map(({ row }) => row.name));
  const own = changed.flatMap(({ row, stored: { stable } }) =>
    stable ? examplesOf(stable).map((text) => ({ text, owner: row.name })) : [],
  );
  return [
    ...known.filter(({ caller }) => caller),
    ...own,
    ...known.filter(({ owner }) => owner && !names.has(owner)),
  ];
}

async function routingEffect(
  services: RoutingServices,
  actor: Actor,
  copies: WorkingCopy[],
): Promise<RoutingEffect> {
  const changed = copies.filter((copy) => copy.state !== copy.row.state || rewrites(copy, "stable"));
  if (changed.length === 0) return { changes: [], changed: 0, checked: 0, unchecked: 0 };
  const known = await requestsFor(services, changed);
  const { reroutes, checked } = await previewChanges(services, changed.map(afterwards), known);
  // The same words may be an example and a search of several agents.
  const seen = new Set<string>();
  const changes = reroutes
    .filter(({ request, from, to }) => seen.size < seen.add(`${from} ${to} ${request.text}`).size)
    .map(({ request, from, to }) => ({
      query: mayReadRequest(services, actor, request) ? shownText(request) : MASK,
      from,
      to,
      example_of: request.owner ?? null,
      agent: request.caller?.agent.name ?? null,
    }));
  const unchecked = known.length - checked;
  return { changes: changes.slice(0, MAX_LISTED), changed: changes.length, checked, unchecked };
}

export async function previewPlan(services: RoutingServices, actor: Actor, plan: Plan): Promise<PlanPreview> {
  const { blockers, warnings, copies } = plan;
  return {
    blockers,
    warnings,
    routing: blockers.length > 0 ? null : await routingEffect(services, actor, copies),
  };
}
