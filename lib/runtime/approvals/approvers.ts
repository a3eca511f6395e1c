import type { Actor } from "@/lib/access/actor";
import { whyNot } from "@/lib/access/why-not";
import { type Message, say } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import type { RoutingServices } from "@/lib/routing/services";

/** Undefined if this member of the skill's team may decide its calls' approvals. */
export function whyCannotDecide(
  { catalogue, keyring }: RoutingServices,
  actor: Actor,
  skill: string,
): Message | undefined {
  const team = keyring.team(catalogue.find(skill)?.team ?? "");
  if (!team || team.approvers.length === 0 || team.approvers.includes(actor.name) || actor.role === "admin")
    return whyNot(actor.role, "approvals:decide");
  return say("approval.not_approver", { team: team.name, approvers: team.approvers });
}

export function demandApprover(services: RoutingServices, actor: Actor, skill: string): void {
  const reason = whyCannotDecide(services, actor, skill);
  if (reason) throw new Refusal(403, reason);
}
