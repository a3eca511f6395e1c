import { createHmac } from "node:crypto";
import { configure } from "safe-stable-stringify";
import type { RuntimeServices } from "@/lib/runtime/services";

// Arguments that nest deeper than this are refused, whatever lies below.
const stableStringify = configure({ maximumDepth: 300 });

/** Keyed, since a plain hash of a short sensitive input could be guessed back. */
export function fingerprintOf({ fingerprintKey }: RuntimeServices, value: unknown): string {
  return createHmac("sha256", fingerprintKey)
    .update(stableStringify(value) ?? "")
    .digest("base64url");
}
