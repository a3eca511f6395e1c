import type { ActionResult } from "@/components/ui/action-result";
import { currentServices } from "@/lib/cli/current-services";
import { isOutage, saysDiskFull } from "@/lib/platform/is-outage";
import { say } from "@/lib/platform/message";
import { databaseAway, isRefusal } from "@/lib/platform/refusal";

/** Next hides the message of a thrown error from the browser, so a refusal travels as a value. */
export async function resultOf<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (thrown) {
    const error = isOutage(thrown) ? databaseAway(saysDiskFull(thrown)) : thrown;
    if (isRefusal(error)) {
      const { status, code, message, errors, current } = error;
      return { ok: false, status, code, message, errors, ...(current && { current }) };
    }
    currentServices().log.error({ err: error }, "A console action failed");
    return { ok: false, status: 500, ...say("server.action_failed"), errors: [] };
  }
}
