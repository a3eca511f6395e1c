import { type Caller, ownerKey } from "@/lib/access/caller";
import { newCallId } from "@/lib/calls/call-id";
import { keepSealed, readSealed } from "@/lib/calls/sealed-values";
import { Refusal } from "@/lib/platform/refusal";
import { repeat } from "@/lib/platform/repeat";
import { CLAIM_MS, fingerprintOf, takeClaim } from "@/lib/runtime/gates/claims";
import { checkSamePayload } from "@/lib/runtime/gates/idempotency";
import type { RuntimeServices } from "@/lib/runtime/services";
import { answerChat } from "./answer-chat";
import type { ChatRequest } from "./chat-request";
import type { Answering, Outcome } from "./outcome";

/** How long a request counts as running after it has broken off, as when its server died. */
const HOLD_MS = 45_000;

const OUTCOME_UNKNOWN =
  "Outcome unknown: the first request with this Idempotency-Key broke off. Its skills may have run, so check before repeating it with a new key.";

/** Under an Idempotency-Key, a repeat gets the first outcome. A client that left, or a failure before any call, frees the key. */
export async function* answerOnce(
  services: RuntimeServices,
  caller: Caller,
  request: ChatRequest,
  signal: AbortSignal,
  idempotencyKey: string,
): Answering {
  const at = services.now();
  const heldUntil = (): Date => new Date(services.now().getTime() + HOLD_MS);
  const key = fingerprintOf(services, [ownerKey(caller), idempotencyKey]);
  const claim = {
    key,
    fingerprint: fingerprintOf(services, request),
    callId: newCallId(at),
    staleAt: heldUntil(),
  };
  const holder = await takeClaim(services, claim);
  const place = { scope: "completion", key: (holder ?? claim).callId };
  if (holder) {
    checkSamePayload(holder, claim);
    const earlier = await readSealed<Outcome>(services, place);
    if (earlier) return earlier;
    if (holder.staleAt <= at) throw new Refusal(409, OUTCOME_UNKNOWN);
    const message =
      "The first request with this Idempotency-Key has no answer yet. Repeat it shortly, or use a new key.";
    throw new Refusal(409, message, { retryAfterSeconds: 1 });
  }
  const renew = async (): Promise<number> => {
    await services.db.claim.updateMany({
      where: { key, callId: claim.callId },
      data: { staleAt: heldUntil() },
    });
    return HOLD_MS / 4;
  };
  const stopRenewing = repeat(services.log, "Holding an Idempotency-Key", renew, HOLD_MS / 4);
  try {
    const outcome = yield* answerChat(services, caller, request, signal);
    if ("error" in outcome && (outcome.error.kind === "cancelled" || outcome.skillyard.call_ids.length === 0))
      await services.db.claim.deleteMany({ where: { key } });
    else await keepSealed(services, place, outcome, CLAIM_MS);
    return outcome;
  } finally {
    await stopRenewing();
  }
}
