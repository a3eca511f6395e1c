import type { Outbound, OutboundPolicy } from "@/lib/connectors/outbound";
import { Failure } from "@/lib/platform/failure";

const HELD_BACK = new Failure("denied", "test.held_back");

/**
 * Outbound for one test, which tells `onRead` of each request that would really be sent. Writes are captured in
 * any test. When `sealed`, reads stop too: Outbound checks the signal just before it sends.
 */
export function watchedOutbound(
  outbound: Outbound,
  sealed: boolean,
  onRead: () => void,
): Pick<Outbound, "send"> {
  return {
    send: async (request, policy) => {
      const given: OutboundPolicy = sealed ? { ...policy, signal: AbortSignal.abort(HELD_BACK) } : policy;
      try {
        return await outbound.send(request, given);
      } finally {
        if (!policy.standIn && policy.trace.effect === "read") onRead();
      }
    },
  };
}
