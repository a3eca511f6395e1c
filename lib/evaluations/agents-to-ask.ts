import { uniqBy } from "es-toolkit";
import type { Actor } from "@/lib/access/actor";
import { ownTeams } from "@/lib/access/teams/membership";
import { DEFAULT_MODE } from "@/lib/chat/modes/default-mode";
import { chooseModel } from "@/lib/chat/provider/choose-model";
import { LoopFault } from "@/lib/chat/provider/dialect";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Transaction } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import { agentCaller } from "@/lib/routing/agent-caller";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import { isVisible } from "@/lib/routing/visibility";

/** The agents that have this skill and a model, by name. Of those that would be asked alike, only the first. */
export async function agentsToAsk(
  { catalogue, connections, keyring }: ConnectorServices,
  db: Transaction,
  skill: CatalogueSkill,
  team?: { in: string[] },
): Promise<string[]> {
  if (!connections.all().some(({ type }) => type === "model")) return [];
  const agents = (await db.agent.findMany({ where: { team }, orderBy: { name: "asc" } })).flatMap((agent) => {
    const chosen = chooseModel(connections, agent);
    const hasIt =
      keyring.agent(agent.name) && isVisible(catalogue, skill, agentCaller(keyring, agent.name, "all"));
    if (!hasIt || chosen instanceof LoopFault) return [];
    return {
      name: agent.name,
      way: [chosen.connection, chosen.model, agent.chatMode ?? DEFAULT_MODE, agent.systemPrompt],
    };
  });
  return uniqBy(agents, ({ way }) => JSON.stringify(way)).map(({ name }) => name);
}

/** The agent whose model judges a published skill: the one that was named, or else the actor's teams' first that can. */
export async function agentFor(
  services: ConnectorServices,
  actor: Actor,
  name: string,
  named: string | undefined,
): Promise<string> {
  const { catalogue, connections, db, keyring } = services;
  const skill = catalogue.find(name);
  if (!skill?.stable || skill.state !== "active")
    throw new Refusal(skill ? 409 : 404, "evaluation.not_published", { name });
  if (!connections.all().some(({ type }) => type === "model")) throw new Refusal(409, "model.none_connected");
  const [agent] = named ? [named] : await agentsToAsk(services, db, skill, ownTeams(actor));
  if (agent && isVisible(catalogue, skill, agentCaller(keyring, agent, "all"))) return agent;
  throw new Refusal(409, "evaluation.no_agent", { name, isNamed: named !== undefined, agent });
}
