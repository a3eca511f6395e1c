import { callerFor } from "@/lib/access/caller";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { RoutingServices } from "@/lib/routing/services";
import { type Hidden, whyHidden } from "@/lib/routing/visibility";

type Needs = Pick<RoutingServices, "keyring" | "catalogue">;

/** For each agent that exists and has the grant, why even a user with all of its roles cannot use the skill. */
function judgeAgents({ keyring, catalogue }: Needs, skill: CatalogueSkill): [string, Hidden | undefined][] {
  const granted = skill.allowedAgents.includes("*") ? keyring.agentNames() : skill.allowedAgents;
  return granted.flatMap((name): [string, Hidden | undefined][] => {
    const agent = keyring.agent(name);
    return agent ? [[name, whyHidden(catalogue, skill, callerFor(agent, { roles: agent.roles }))]] : [];
  });
}

export function agentsThatMayUse(services: Needs, skill: CatalogueSkill): string[] {
  return judgeAgents(services, skill).flatMap(([name, hidden]) => (hidden ? [] : name));
}

/** Undefined when some agent may use it. */
export function whyNoAgent(services: Needs, skill: CatalogueSkill): string | undefined {
  const { name, allowedAgents } = skill;
  if (allowedAgents.length === 0) return "It is granted to no agent.";
  const verdicts = judgeAgents(services, skill).map(([, hidden]) => hidden);
  if (verdicts.includes(undefined)) return undefined;
  const [hidden] = verdicts;
  if (hidden?.reason === "successor_hidden")
    return `None of its agents may use its successor, ${hidden.skill}.`;
  if (hidden?.reason === "missing_role") {
    const who = hidden.skill === name ? "It" : `It calls ${hidden.skill}, which`;
    return `${who} needs the role ${hidden.roles.join(" or ")}, and its agents lack that.`;
  }
  return allowedAgents.includes("*")
    ? "There are no agents."
    : `It is granted only to agents that do not exist: ${allowedAgents.join(", ")}.`;
}
