import { requireAgent } from "@/lib/access/agents/agent";
import type { ChatMode } from "@/lib/access/agents/chat-mode";
import { DEFAULT_TEAM } from "@/lib/access/teams/membership";
import { DEFAULT_MODE } from "@/lib/chat/modes/default-mode";
import { type ChosenModel, chooseModel } from "@/lib/chat/provider/choose-model";
import { LoopFault } from "@/lib/chat/provider/dialect";
import { sameJson } from "@/lib/platform/json";
import { Refusal } from "@/lib/platform/refusal";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDocument } from "@/lib/skills/document";
import { definitionOf } from "@/lib/skills/read-document";
import type { Asked, ModelWish, Setting } from "./plan";
import { readsDifferently } from "./read-by-model";

export type Wish = {
  agent: string;
  candidates: SkillDocument[];
  roles?: string[] | undefined;
  mode?: ChatMode | undefined;
  candidate_model?: ModelWish | undefined;
};

type Own = Parameters<typeof chooseModel>[1];

export function requireModel({ connections }: RuntimeServices, own: Own): ChosenModel {
  const chosen = chooseModel(connections, own);
  if (chosen instanceof LoopFault) throw new Refusal(409, "evaluation.no_model", { cause: chosen.message });
  return chosen;
}

export function modelOf(services: RuntimeServices, { connection, ...rest }: Asked): ChosenModel {
  // Whether the agent's team may use it was checked when it was asked for.
  const team = services.connections.find(connection)?.team ?? DEFAULT_TEAM;
  return requireModel(services, { team, modelConnection: connection, ...rest });
}

/** Another connection has its own model, unless one is named. */
export function askedFor(services: RuntimeServices, own: Own, wish: ModelWish = {}): Asked {
  const { connection, model, temperature } = requireModel(services, {
    team: own.team,
    modelConnection: wish.connection ?? own.modelConnection,
    model: wish.model ?? (wish.connection ? null : own.model),
    temperature: own.temperature,
  });
  return { connection, model, temperature: temperature ?? null };
}

function changeBy(
  { catalogue, keyring }: RuntimeServices,
  agent: string,
  document: SkillDocument,
): Setting["changes"] {
  const { name, allowed_agents, allowed_roles } = document;
  const baseline: CatalogueSkill = catalogue.find(name) ?? {
    name,
    state: "active",
    team: keyring.agent(agent)?.team ?? DEFAULT_TEAM,
    sharedWith: [],
    allowedAgents: [],
    allowedRoles: [],
    stable: undefined,
    isSample: keyring.agent(agent)?.isSample ?? false,
  };
  // One that nobody has been granted yet is tried as it will be once this agent has.
  const awaitsGrant = !baseline.stable && baseline.allowedAgents.length === 0;
  const definition = definitionOf(document);
  const candidate = {
    ...baseline,
    allowedAgents: allowed_agents ?? (awaitsGrant ? [agent] : baseline.allowedAgents),
    allowedRoles: allowed_roles ?? baseline.allowedRoles,
    stable: { version: "candidate", definition },
  };
  const accessOf = (skill: CatalogueSkill): string[][] => [
    skill.allowedAgents.toSorted(),
    skill.allowedRoles.toSorted(),
  ];
  const differs =
    readsDifferently(catalogue, baseline.stable?.definition, definition) ||
    !sameJson(accessOf(baseline), accessOf(candidate));
  return differs ? [{ baseline, candidate }] : [];
}

/** Candidates that a model could not tell from what is published are no change. */
export async function makeSetting(services: RuntimeServices, wish: Wish): Promise<Setting> {
  const agent = await requireAgent(services.db, wish.agent);
  return {
    agent: agent.name,
    roles: wish.roles ?? agent.roles,
    mode: wish.mode ?? (agent.chatMode as ChatMode | null) ?? DEFAULT_MODE,
    prompt: agent.systemPrompt,
    models: {
      baseline: askedFor(services, agent),
      candidate: askedFor(services, agent, wish.candidate_model),
    },
    changes: wish.candidates.flatMap((document) => changeBy(services, agent.name, document)),
  };
}
