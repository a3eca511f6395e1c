import { pick } from "es-toolkit";
import type { Caller } from "@/lib/access/caller";
import { supposedLineup } from "@/lib/chat/channels/supposed-lineup";
import { sameJson } from "@/lib/platform/json";
import { agentCaller } from "@/lib/routing/agent-caller";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { RoutingServices } from "@/lib/routing/services";
import type { Lineup } from "@/lib/runtime/lineup";
import type { Setting, Side } from "./plan";

export type World = { caller: Caller; catalogue: Catalogue; lineup: Lineup };

export type Stage = Record<Side, World>;

/** Access that was changed after the start holds on both sides, so that a revoked skill is sent no longer. */
function laterAccess(catalogue: Catalogue, atStart: CatalogueSkill): Partial<CatalogueSkill> {
  const [then, now] = [atStart, catalogue.find(atStart.name) ?? atStart].map((skill) =>
    pick(skill, ["state", "allowedAgents", "allowedRoles"]),
  );
  return sameJson(then, now) ? {} : { ...now };
}

/** The library before and after the change, as the agent sees it. Both are copies of one moment. */
export function stageFor(services: RoutingServices, { agent, roles, changes }: Setting): Stage {
  const caller = agentCaller(services.keyring, agent, roles);
  const worldOf = (side: Side): World => {
    const catalogue = services.catalogue.supposing(
      changes.map((change) => ({ ...change[side], ...laterAccess(services.catalogue, change.baseline) })),
    );
    return { caller, catalogue, lineup: supposedLineup(services, caller, catalogue) };
  };
  const baseline = worldOf("baseline");
  return { baseline, candidate: changes.length > 0 ? worldOf("candidate") : baseline };
}
