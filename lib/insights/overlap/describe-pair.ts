import { omit } from "es-toolkit/object";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { mayReadRequest } from "@/lib/insights/readable";
import { agentCaller } from "@/lib/routing/agent-caller";
import type { RoutingServices } from "@/lib/routing/services";
import type { Contested, Pair } from "./read-pairs";

const MAX_LISTED_REQUESTS = 50;

const sideSchema = z.object({
  name: z.string(),
  team: z.string(),
  description: z.string(),
  wins: z.int().describe("The contested requests for which it now ranks above the other."),
});

const contestedSchema = z.object({
  text: z.string(),
  example_of: z.string().nullable().describe("The skill whose example it is. Null for a real search."),
  agent: z.string().describe("Who searched, with which `roles`. For an example, an agent that sees both."),
  roles: z.array(z.string()),
  searches: z.int(),
  passed_over: z.int().describe("How often one of the two came first and the agent called the other."),
  chosen: z.string().nullable().describe("That other."),
  winner: z.string(),
  winner_score: z.number(),
  loser: z.string(),
  loser_score: z.number(),
});

export const overlapPairSchema = z.object({
  id: z.string().describe("The two names, with a comma between."),
  a: sideSchema,
  b: sideSchema,
  searches: z.int().describe("The real searches that they contested."),
  passed_over: z.int().describe("Those in which one came first and the agent called the other."),
  examples: z.int().describe("The examples of either that the other contests."),
  sample: z.string().nullable().describe("Null if all of its requests are other teams'."),
  agents: z.array(z.string()).describe("The agents that can see both."),
});

export const overlapDetailSchema = overlapPairSchema.extend({
  distinct_requests: z.int(),
  requests: z
    .array(contestedSchema)
    .describe(`The ${MAX_LISTED_REQUESTS} that matter most, of the reader's teams.`),
});

export type ContestedRequest = z.output<typeof contestedSchema>;
export type OverlapPair = z.output<typeof overlapPairSchema>;
export type OverlapDetail = z.output<typeof overlapDetailSchema>;

export type Weight = Pick<OverlapPair, "searches" | "passed_over" | "examples">;

export function weigh(contests: Contested[]): Weight {
  const weight = { searches: 0, passed_over: 0, examples: 0 };
  for (const { search, winner, loser } of contests) {
    const isBetween = [winner, loser].every((name) => name === search?.first || name === search?.instead);
    if (search) weight.searches += search.searches;
    else weight.examples++;
    if (search && isBetween) weight.passed_over += search.searches;
  }
  return weight;
}

/** A wrong first result outweighs a close one, and real traffic outweighs examples. */
export function heaviestFirst(a: Weight, b: Weight): number {
  return b.passed_over - a.passed_over || b.searches - a.searches || b.examples - a.examples;
}

/** One for each request and asker, however its searches ended. */
function requestsOf({ keyring }: RoutingServices, { contests, agents }: Pair): ContestedRequest[] {
  const onlooker = agentCaller(keyring, agents[0] as string, "all");
  const byRequest = new Map<string, Contested[]>();
  for (const contest of contests) {
    const key = JSON.stringify([contest.text, contest.owner, contest.search?.agent, contest.search?.roles]);
    byRequest.set(key, [...(byRequest.get(key) ?? []), contest]);
  }
  return Array.from(byRequest.values(), (same) => ({ contest: same[0] as Contested, ...weigh(same) }))
    .sort(heaviestFirst)
    .map(({ contest: { search, owner, ...contest }, searches, passed_over }) => ({
      ...contest,
      example_of: owner ?? null,
      agent: search?.agent ?? onlooker.agent.name,
      roles: search?.roles ?? onlooker.roles,
      searches,
      passed_over,
      chosen: (passed_over > 0 && search?.instead) || null,
    }));
}

/** Every team's requests count, and only the actor's are quoted. */
export function detailPair(services: RoutingServices, actor: Actor, pair: Pair): OverlapDetail {
  const { catalogue } = services;
  const requests = requestsOf(services, pair);
  const quoted = requestsOf(services, {
    ...pair,
    contests: pair.contests.filter(({ search, owner }) =>
      mayReadRequest(services, actor, { caller: search?.caller, owner }),
    ),
  });
  const side = (name: string): OverlapPair["a"] => ({
    name,
    team: catalogue.find(name)?.team ?? "",
    description: catalogue.find(name)?.stable?.definition.description ?? "",
    wins: requests.filter(({ winner }) => winner === name).length,
  });
  const { id, skills, agents, contests } = pair;
  return {
    id,
    a: side(skills[0]),
    b: side(skills[1]),
    ...weigh(contests),
    sample: quoted[0]?.text ?? null,
    agents,
    distinct_requests: requests.length,
    requests: quoted.slice(0, MAX_LISTED_REQUESTS),
  };
}

export function describePair(services: RoutingServices, actor: Actor, pair: Pair): OverlapPair {
  return omit(detailPair(services, actor, pair), ["distinct_requests", "requests"]);
}
