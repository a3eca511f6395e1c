import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { rule } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { withQueries } from "@/lib/routing/learning/words";
import type { RoutingServices } from "@/lib/routing/services";
import { MAX_LISTED_REQUESTS } from "./describe-group";
import { descriptionFrom, nameFrom } from "./word-draft";

export const demandDraftSchema = z.object({
  document: z
    .object({
      name: z.string().describe("No skill has it yet."),
      description: z.string(),
      trigger: z.object({ examples: z.array(z.string()) }),
    })
    .describe("Not saved. Send it to PUT /skills/{name}."),
  agents: z.array(z.string()).describe("The agents that asked. The draft is granted to none."),
  left_out: z
    .int()
    .describe("How many of the searches have become private or been deleted, or their agents have."),
});

export type DemandDraft = z.output<typeof demandDraftSchema>;

/** Words a new skill from the requests of these searches. It changes nothing. */
export const draftFromDemand = verb({
  access: "calls:read",
  scope: { search: "requests" },
  input: z.object({
    requests: z
      .array(z.uuid(rule("demand.bad_request_id")).toLowerCase())
      .min(1, rule("demand.no_requests"))
      .max(MAX_LISTED_REQUESTS, rule("demand.too_many_requests", { max: MAX_LISTED_REQUESTS })),
  }),
  run: async (
    { db, vault, catalogue, keyring }: RoutingServices,
    _actor,
    { requests },
  ): Promise<DemandDraft> => {
    const ids = [...new Set(requests)];
    const searches = withQueries(
      { vault },
      await db.search.findMany({
        where: { id: { in: ids }, isPrivate: false, agent: { in: keyring.agentNames() } },
      }),
    );
    searches.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
    const examples = [...new Set(searches.map(({ query }) => query.trim()))].filter(Boolean);
    if (examples.length === 0) throw new Refusal(404, "demand.searches_gone");
    return {
      document: {
        name: nameFrom(examples, (name) => catalogue.find(name) !== undefined),
        description: descriptionFrom(examples),
        trigger: { examples },
      },
      agents: [...new Set(searches.map(({ agent }) => agent))].sort(),
      left_out: ids.length - searches.length,
    };
  },
});
