import { type Caller, callerFor } from "@/lib/access/caller";
import { signedInCaller } from "@/lib/access/clients/signed-in-caller";
import type { CallRecord } from "@/lib/calls/call";
import { Failure } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import { findVisible, isVisible } from "@/lib/routing/visibility";
import { type OpenCall, openCall, type Target, type Watch } from "@/lib/runtime/open-call";
import type { RuntimeServices } from "@/lib/runtime/services";
import { asCalled } from "@/lib/skills/scripts/script-call";
import { reopenRelease } from "./held-release";
import type { HeldCall } from "./request-approval";

export type ReopenedCall = { call: OpenCall; target: Target; input: JsonObject };

function stillUsable(
  { catalogue }: RuntimeServices,
  record: CallRecord,
  target: Target,
  caller: Caller,
): boolean {
  if (record.origin !== "playground") return findVisible(catalogue, record.skill, caller) !== undefined;
  // The playground runs a version as if it were published.
  const skill = catalogue.find(record.skill);
  return skill !== undefined && isVisible(catalogue, { ...skill, stable: target }, caller);
}

/** Rebuilds a waiting call on the version and input that were asked for. Access is checked as it stands now. */
export async function reopenCall(
  services: RuntimeServices,
  record: CallRecord,
  sealed: string | null,
  isPreview: boolean,
  watch: Watch = {},
): Promise<ReopenedCall | Failure> {
  const held = sealed ? services.vault.open<HeldCall>(sealed) : undefined;
  if (!held) return new Failure("denied", "approval.unreadable");
  const agent = services.keyring.agent(record.agent);
  if (agent?.id !== record.callerId) return new Failure("denied", "approval.agent_removed");
  const user = held.signInId
    ? await signedInCaller(services, held.signInId)
    : callerFor(agent, { userId: record.userId ?? undefined, roles: held.roles });
  if (typeof user === "string") return new Failure("denied", "approval.signed_out");
  const caller = { ...user, ...held.signedIn, conversationId: record.conversationId };
  const releases = await Promise.all(held.releases.map((release) => reopenRelease(services, release)));
  const [version, ...nested] = releases.filter((release) => release !== undefined);
  if (!version || releases.includes(undefined)) {
    return new Failure("denied", "approval.redirect_changed");
  }
  if (!stillUsable(services, record, version, caller)) {
    return new Failure("denied", "approval.skill_hidden");
  }
  const target = asCalled(version, held.sent);
  const call = openCall(
    services,
    record.skill,
    target,
    {
      ...watch,
      caller,
      mode: isPreview ? "test" : record.origin === "playground" ? "playground" : "live",
      userRequest: held.userRequest,
    },
    record,
  );
  call.sent = held.sent;
  call.input = held.input;
  call.trace.repairs = held.repairs;
  call.frame.nested = nested;
  call.frame.isPrivate ||= record.isPrivate;
  return { call, target, input: held.input };
}
