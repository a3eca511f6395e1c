import { type Caller, ownerKey } from "@/lib/access/caller";
import { newCallId } from "@/lib/calls/call-id";
import { sayAt } from "@/lib/platform/message";
import { type Claim, type Holder, takeClaim } from "@/lib/platform/once";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { fingerprintOf } from "./fingerprint";

/** An Idempotency-Key belongs to the agent and the user together, and stands for one payload. */
export function keyClaim(
  services: RuntimeServices,
  caller: Caller,
  idempotencyKey: string,
  payload: unknown,
): Claim {
  return {
    key: fingerprintOf(services, [ownerKey(caller), idempotencyKey]),
    fingerprint: fingerprintOf(services, payload),
  };
}

export function checkSamePayload(holder: Holder, claim: Claim): void {
  if (holder.fingerprint === claim.fingerprint) return;
  throw invalidInput([sayAt("Idempotency-Key", "idempotency.key_reused")]);
}

export function stillRunning(): Refusal {
  return new Refusal(409, "idempotency.still_running", { retryAfterSeconds: 1 });
}

/** Ties a key to a whole batch, so that a different batch is refused before any of its calls runs. */
export async function claimBatch(
  services: RuntimeServices,
  caller: Caller,
  idempotencyKey: string,
  batch: unknown,
): Promise<void> {
  const claim = keyClaim(services, caller, idempotencyKey, batch);
  const holder = await takeClaim(services, newCallId(services.now()), claim);
  if (holder) checkSamePayload(holder, claim);
}
