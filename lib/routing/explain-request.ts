import { z } from "zod";
import { userRoleSchema } from "@/lib/access/agents/user-role";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import { agentCaller } from "./agent-caller";
import { explanationSchema } from "./search/explain";
import type { Match } from "./search/search-engine";
import { MAX_RESULTS, querySchema } from "./search/search-skills";
import type { RoutingServices } from "./services";
import { whyHidden } from "./visibility";

const scoredSchema = z.object({ name: z.string(), description: z.string(), score: z.number() });

export const explainedRequestSchema = z.object({
  results: z.array(scoredSchema.extend({ explanation: explanationSchema })),
  confident: z.boolean(),
  mode: z.enum(["hybrid", "lexical"]),
  roles: z.array(z.string()).describe("The roles that counted: those that the agent was given."),
  hidden: z
    .array(
      scoredSchema.extend({
        rank: z.int().describe("Its place among all published skills."),
        reason: z.enum(["not_granted", "missing_role"]),
        roles: z.array(z.string()).describe("For missing_role: the user needs one of these."),
        through: z.string().nullable().describe("The skill that it calls, if that one asks for the role."),
      }),
    )
    .describe("The skills that would be among the results if access did not hide them."),
});

export type ExplainedRequest = z.output<typeof explainedRequestSchema>;

function scored({ skill, score }: Match): z.output<typeof scoredSchema> {
  return { name: skill.name, description: skill.stable.definition.description, score };
}

/** Searches as an agent would, but is not recorded and teaches nothing. */
export const explainRequest = verb({
  access: "library:read",
  scope: "open",
  input: z.object({
    query: querySchema,
    agent: nameSchema.optional().describe("Left out, every published skill is searched."),
    roles: z.array(userRoleSchema).max(100).default([]),
    limit: z.int().min(1).max(MAX_RESULTS).default(10),
  }),
  run: async (
    { search, keyring, catalogue }: RoutingServices,
    _actor,
    { query, agent, roles, limit },
  ): Promise<ExplainedRequest> => {
    const caller = agent ? agentCaller(keyring, agent, roles) : undefined;
    const { matches, confident, mode } = await search.find(query, { caller, limit });
    const results = matches.map((match) => ({ ...scored(match), explanation: match.explain() }));
    if (!caller) return { results, confident, mode, roles: [], hidden: [] };

    const unrestricted = await search.find(query, { limit });
    const hidden = unrestricted.matches.flatMap((match, index): ExplainedRequest["hidden"] => {
      const why = whyHidden(catalogue, match.skill, caller);
      const place = { ...scored(match), rank: index + 1, roles: [], through: null };
      if (why?.reason === "not_granted") return [{ ...place, reason: why.reason }];
      if (why?.reason !== "missing_role") return [];
      const through = why.skill === match.skill.name ? null : why.skill;
      return [{ ...place, reason: why.reason, roles: why.roles, through }];
    });
    return { results, confident, mode, roles: caller.roles, hidden };
  },
});
