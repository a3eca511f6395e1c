import { type Caller, ownerKey } from "@/lib/access/caller";
import type { CallRecord, CallResult } from "@/lib/calls/call";
import { newCallId } from "@/lib/calls/call-id";
import { awaitRecord, storedResult } from "@/lib/calls/stored-result";
import type { Platform } from "@/lib/platform/platform";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { overdueAt } from "@/lib/runtime/execute-call";
import { conversationScope } from "@/lib/runtime/memory";
import { actsForModel, type OpenCall, type Target } from "@/lib/runtime/open-call";
import type { RuntimeServices } from "@/lib/runtime/services";
import { type Claim, fingerprintOf, takeClaim } from "./claims";

export const REPEAT_WINDOW_MS = 60_000;

export function checkSamePayload(holder: Claim, claim: Claim): void {
  if (holder.fingerprint === claim.fingerprint) return;
  throw invalidInput([
    { path: "Idempotency-Key", message: "This key was used for another request. Use a new key." },
  ]);
}

async function sameKeyResult(
  platform: Platform,
  claim: Claim,
  replacing?: string,
): Promise<CallResult | undefined> {
  const holder = await takeClaim(platform, claim, replacing);
  if (!holder) return undefined;
  checkSamePayload(holder, claim);
  const record = await platform.db.call.findUnique({ where: { id: holder.callId } });
  if (!record && holder.staleAt <= platform.now()) return sameKeyResult(platform, claim, holder.callId);
  if (record && record.status !== "running") return storedResult(platform, record);
  throw new Refusal(409, "The first request with this Idempotency-Key is still running. Repeat it shortly.", {
    retryAfterSeconds: 1,
  });
}

function stillAnswers({ status, endedAt }: CallRecord, now: Date): boolean {
  return !endedAt || (status === "succeeded" && now.getTime() - endedAt.getTime() < REPEAT_WINDOW_MS);
}

/** A model that asks for the same write twice, even at once, gets it once. */
async function sameWriteResult(
  platform: Platform,
  claim: Claim,
  replacing?: string,
): Promise<CallResult | undefined> {
  const holder = await takeClaim(platform, claim, replacing);
  if (!holder) return undefined;
  const waitMs = holder.staleAt.getTime() - platform.now().getTime();
  const record = await awaitRecord(
    platform,
    holder.callId,
    waitMs,
    (found) => !!found && found.status !== "running",
  );
  if (record && stillAnswers(record, platform.now())) return storedResult(platform, record);
  return sameWriteResult(platform, claim, holder.callId);
}

/** The answer of an earlier call that this one only repeats. Otherwise this call now holds its claims. */
export async function earlierResult(
  call: OpenCall,
  target: Target,
  idempotencyKey?: string,
): Promise<CallResult | undefined> {
  const { services, caller, callId, capturesWrites } = call.frame;
  const writes = actsForModel(call) && services.catalogue.bindingOf(target.definition).effect !== "read";
  const conversation = writes ? conversationScope(caller) : undefined;
  if (!idempotencyKey && !conversation) return undefined;

  const fingerprint = fingerprintOf(services, [call.skill, call.input, capturesWrites]);
  const claim = { fingerprint, callId, staleAt: overdueAt(services.now(), target) };
  const key = idempotencyKey && fingerprintOf(services, [ownerKey(caller), idempotencyKey]);
  const byKey = key ? await sameKeyResult(services, { ...claim, key }) : undefined;
  if (byKey || !conversation) return byKey;

  const repeated = await sameWriteResult(services, { ...claim, key: `${conversation}:${fingerprint}` });
  // This call will leave no record, so its key must lead to the one that answered for it.
  if (repeated && key) await takeClaim(services, { ...claim, key, callId: repeated.answer.call_id }, callId);
  return repeated;
}

/** Ties a key to a whole batch, so that a different batch is refused before any of its calls runs. */
export async function claimBatch(
  platform: RuntimeServices,
  caller: Caller,
  idempotencyKey: string,
  batch: unknown,
): Promise<void> {
  const at = platform.now();
  const key = fingerprintOf(platform, [ownerKey(caller), idempotencyKey]);
  const claim = { key, fingerprint: fingerprintOf(platform, batch), callId: newCallId(at), staleAt: at };
  const holder = await takeClaim(platform, claim);
  if (holder) checkSamePayload(holder, claim);
}
