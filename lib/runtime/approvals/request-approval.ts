import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import type { CallResult, Trace } from "@/lib/calls/call";
import type { JsonObject } from "@/lib/platform/json";
import type { Setting } from "@/lib/platform/settings";
import { storableSent } from "@/lib/runtime/arguments/storable-sent";
import { nestedReleases } from "@/lib/runtime/nested-releases";
import type { OpenCall, Target } from "@/lib/runtime/open-call";
import { recordCall } from "@/lib/runtime/record-call";
import { guardsOf } from "./approvers";
import { type HeldRelease, holdRelease } from "./held-release";

export const approvalMinutesSchema = z.int().min(1).max(43_200);

/** How long a call waits for a decision. */
export const APPROVAL_MINUTES: Setting<number> = {
  key: "approval_minutes",
  schema: approvalMinutesSchema.default(1_440),
};

/** What a decision is bound to, beside the call's caller. */
export type HeldCall = {
  /** The skill's own version, then those of the skills that it can reach. */
  releases: HeldRelease[];
  sent: unknown;
  input: JsonObject;
  roles: string[];
  signInId?: string;
  /** Whose logins it runs with, where that is not the user whom the agent named. */
  signedIn?: Pick<Caller, "accountId" | "tokenId">;
  repairs: Trace["repairs"];
  userRequest?: string;
};

export function approvalNeeded(call: OpenCall, { definition }: Target): "confirm" | "human" | undefined {
  const { frame } = call;
  const { approval } = frame.services.catalogue.bindingOf(definition);
  if (approval === "none" || !call.frame.policy.needsApproval) return undefined;
  return approval === "confirm" && frame.caller.agent.confirmsForItself ? undefined : approval;
}

export async function requestApproval(
  call: OpenCall,
  target: Target,
  kind: "confirm" | "human",
  input: JsonObject,
): Promise<CallResult> {
  const { services, caller, callId } = call.frame;
  const expiresAt = new Date(services.now().getTime() + services.settings.get(APPROVAL_MINUTES) * 60_000);
  const held: HeldCall = {
    releases: [target, ...nestedReleases(services.catalogue, target.definition)].map(holdRelease),
    sent: storableSent(call.sent),
    input,
    roles: caller.roles,
    signInId: caller.signInId,
    signedIn: { accountId: caller.accountId, tokenId: caller.tokenId },
    repairs: call.trace.repairs,
    userRequest: call.userRequest,
  };
  const guards = kind === "human" ? guardsOf(services.catalogue, target.definition) : [call.skill];
  const data = { callId, guards, kind, expiresAt, sealed: services.vault.seal(held) };
  await (call.lease?.write((tx) => tx.approval.create({ data })) ?? services.db.approval.create({ data }));
  return recordCall(call, { status: "awaiting_approval", kind, dueAt: expiresAt });
}
