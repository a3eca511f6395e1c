import type { Actor } from "@/lib/access/actor";
import { type Caller, signedInAs } from "@/lib/access/caller";
import { homeTeam } from "@/lib/access/teams/membership";
import type { RuntimeServices } from "./services";

/** Stands for an operator who runs a skill by hand, or for its tests. It is no agent, and holds every role. */
export function consoleCaller({ catalogue }: RuntimeServices, actor: Actor, conversationId?: string): Caller {
  const roles = [...new Set(catalogue.all().flatMap((skill) => skill.allowedRoles))];
  return {
    agent: {
      kind: "agent",
      id: actor.id,
      name: "",
      team: homeTeam(actor) ?? "",
      roles,
      rateLimitPerMinute: null,
      confirmsForItself: true,
    },
    userId: actor.name,
    ...signedInAs(actor),
    roles,
    conversationId: conversationId ?? null,
  };
}
