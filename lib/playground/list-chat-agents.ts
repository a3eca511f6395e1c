import { z } from "zod";
import { ownTeams } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import { chooseModel } from "@/lib/chat/provider/choose-model";
import { LoopFault } from "@/lib/chat/provider/dialect";
import { DEFAULT_MODEL_CONNECTION } from "@/lib/connectors/model/settings";
import type { ConnectorServices } from "@/lib/connectors/services";

const chatAgentSchema = z.object({
  name: z.string(),
  roles: z.array(z.string()),
  missing_model: z
    .object({ connection: z.string(), message: z.string() })
    .nullable()
    .describe("Set when the agent has no model to ask."),
});

export const chatAgentsSchema = z.object({ items: z.array(chatAgentSchema) });

export type ChatAgent = z.output<typeof chatAgentSchema>;

export const listChatAgents = verb({
  access: "skills:run",
  scope: "sifted",
  input: z.object({}),
  run: async ({ db, connections }: ConnectorServices, actor): Promise<{ items: ChatAgent[] }> => ({
    items: (await db.agent.findMany({ where: { team: ownTeams(actor) }, orderBy: { name: "asc" } })).map(
      (agent) => {
        const chosen = chooseModel(connections, agent);
        const connection = agent.modelConnection ?? DEFAULT_MODEL_CONNECTION;
        const missing_model =
          chosen instanceof LoopFault ? { connection, message: chosen.error.message } : null;
        return { name: agent.name, roles: agent.roles, missing_model };
      },
    ),
  }),
});
