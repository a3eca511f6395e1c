import type { Caller } from "@/lib/access/caller";
import { supposedLineup } from "@/lib/chat/channels/supposed-lineup";
import { agentCaller } from "@/lib/routing/agent-caller";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { RoutingServices } from "@/lib/routing/services";
import type { Lineup } from "@/lib/runtime/lineup";
import type { Setting, Side } from "./plan";

export type World = { caller: Caller; catalogue: Catalogue; lineup: Lineup };

export type Stage = Record<Side, World>;

/** The library before and after the change, as the agent sees it. Both are copies of one moment. */
export function stageFor(services: RoutingServices, { agent, roles, changes }: Setting): Stage {
  const caller = agentCaller(services.keyring, agent, roles);
  const worldOf = (side: Side): World => {
    const catalogue = services.catalogue.supposing(changes.map((change) => change[side]));
    return { caller, catalogue, lineup: supposedLineup(services, caller, catalogue) };
  };
  const baseline = worldOf("baseline");
  return { baseline, candidate: changes.length > 0 ? worldOf("candidate") : baseline };
}
