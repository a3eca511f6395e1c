import { configure } from "safe-stable-stringify";
import { keyedHash } from "@/lib/platform/keyed-hash";

// Arguments that nest deeper than this are refused, whatever lies below.
const stableStringify = configure({ maximumDepth: 300 });

export function fingerprintOf({ fingerprintKey }: { fingerprintKey: Buffer }, value: unknown): string {
  return keyedHash(fingerprintKey, stableStringify(value) ?? "");
}
