import { z } from "zod";
import { isMember, isOpenTo, ownTeams } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import { BUDGET, MAX_IMPROVED_AT_ONCE } from "@/lib/authoring/improve/improve-skills";
import { DEFAULT_RUNS } from "@/lib/evaluations/make-plan";
import type { RuntimeServices } from "@/lib/runtime/services";
import { channelsOf, withChannels } from "@/lib/skills/find-skill";
import { type ChatAgent, listChatAgents } from "./list-chat-agents";

export type WaitingVersion = { name: string; version: string; channel: "draft" | "staging" };

export type EvaluationChoices = {
  agents: ChatAgent[];
  /** The names of the model connections. */
  connections: string[];
  waiting: WaitingVersion[];
  runs: number;
  budget: number;
  max_improved: number;
};

/** What the console's forms for evaluating and improving offer. */
export const getEvaluationChoices = verb({
  access: "skills:run",
  scope: "sifted",
  input: z.object({}),
  run: async (services: RuntimeServices, actor): Promise<EvaluationChoices> => {
    const skills = await services.db.skill.findMany({
      where: {
        state: "active",
        team: ownTeams(actor),
        OR: [{ draftId: { not: null } }, { stagingId: { not: null } }],
      },
      include: withChannels,
      orderBy: { key: "asc" },
    });
    const waiting = skills.flatMap((skill): WaitingVersion[] => {
      const { draft, staging, stable } = channelsOf(skill);
      const { name } = skill;
      return [
        ...(draft && draft !== stable && draft !== staging
          ? [{ name, version: draft, channel: "draft" as const }]
          : []),
        ...(staging ? [{ name, version: staging, channel: "staging" as const }] : []),
      ];
    });
    return {
      agents: (await listChatAgents(services, actor, {})).items,
      connections: services.connections
        .all()
        .filter((each) => isMember(actor, each.team) || actor.teams.some((team) => isOpenTo(each, team)))
        .flatMap(({ name, type }) => (type === "model" ? name : [])),
      waiting,
      runs: DEFAULT_RUNS,
      budget: BUDGET.usual,
      max_improved: MAX_IMPROVED_AT_ONCE,
    };
  },
});
