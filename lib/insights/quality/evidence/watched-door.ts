import type { Door, Pass } from "@/lib/connectors/door";
import { Failure } from "@/lib/platform/failure";

const HELD_BACK = new Failure("denied", "An unattended test sends nothing outside.");

/**
 * The door for one test, which tells `onRead` of each request that would really be sent. Writes are captured in
 * any test. When `sealed`, reads stop too: the door checks the signal just before it sends.
 */
export function watchedDoor(door: Door, sealed: boolean, onRead: () => void): Pick<Door, "send"> {
  return {
    send: async (request, pass) => {
      const given: Pass = sealed ? { ...pass, signal: AbortSignal.abort(HELD_BACK) } : pass;
      try {
        return await door.send(request, given);
      } finally {
        if (!pass.standIn && pass.trace.effect === "read") onRead();
      }
    },
  };
}
