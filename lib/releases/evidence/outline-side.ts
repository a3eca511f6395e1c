import { MASK } from "@/lib/platform/scrub";
import type { PairSide, ShownRequest } from "./pair";

/** An operation's place may be a host that came from the input, so only its verb stays. */
function outlineRequest({ operation }: ShownRequest): ShownRequest {
  return { operation: operation.split(" ")[0] ?? "", params: MASK };
}

/** How a private shadow run ended, and how many writes it made. */
export function outlineSide({
  output,
  error,
  writes,
  unsent_read,
}: Omit<PairSide, "memory" | "artifacts">): PairSide {
  return {
    output: output === undefined ? undefined : MASK,
    error: error && `${error.split(":")[0]}: ${MASK}`,
    writes: writes.map(outlineRequest),
    unsent_read: unsent_read && outlineRequest(unsent_read),
    memory: MASK,
    artifacts: MASK,
  };
}
