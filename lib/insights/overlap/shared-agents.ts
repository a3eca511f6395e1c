import { agentCaller } from "@/lib/routing/agent-caller";
import type { RoutingServices } from "@/lib/routing/services";
import { isVisible } from "@/lib/routing/visibility";

export type SharedAgents = (a: string, b: string) => string[];

/** Tells which agents can see both of two skills, as the library stands. A deprecated skill competes with none. */
export function sharedAgentsIn({ catalogue, keyring }: RoutingServices): SharedAgents {
  const callers = keyring.agentNames().map((name) => agentCaller(keyring, name, "all"));
  const audiences = new Map<string, Set<string>>();
  function audienceOf(name: string): Set<string> {
    let audience = audiences.get(name);
    if (!audience) {
      const skill = catalogue.find(name);
      const seeing = callers.filter(
        (caller) => skill && !skill.stable?.successor && isVisible(catalogue, skill, caller),
      );
      audience = new Set(seeing.map(({ agent }) => agent.name));
      audiences.set(name, audience);
    }
    return audience;
  }
  return (a, b) => [...audienceOf(a)].filter((agent) => audienceOf(b).has(agent));
}
