import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { type Agent, agentOf, shownAgent, withKeys } from "./agent";

export const listAgents = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({
    q: z.string().default("").describe("Part of a name or a description."),
    team: teamFilter,
    samples: z.enum(["include", "exclude"]).default("include").describe("The sample workspace's agents."),
  }),
  run: async ({ db, now }: Platform, actor, { q, team, samples }): Promise<{ items: Agent[] }> => {
    const agents = await db.agent.findMany({
      where: { team, ...(samples === "exclude" && { isSample: false }) },
      include: withKeys,
      orderBy: { name: "asc" },
    });
    const wanted = q.toLowerCase();
    const matches = agents.filter(({ name, description }) =>
      `${name} ${description}`.toLowerCase().includes(wanted),
    );
    return { items: matches.map((agent) => shownAgent(actor, agentOf(agent, now()))) };
  },
});
